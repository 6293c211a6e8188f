/** Timing the learning step on this computer. */
@NullMarked
package org.elmrt.offline.bench;

import org.jspecify.annotations.NullMarked;
