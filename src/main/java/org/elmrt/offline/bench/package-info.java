/** Made-up frames for any model, and the timing of its step on this computer. */
@NullMarked
package org.elmrt.offline.bench;

import org.jspecify.annotations.NullMarked;
