/** Chooses a window: its length, its bands, and which levels count. */
@NullMarked
package org.elmrt.offline.train.windowing;

import org.jspecify.annotations.NullMarked;
