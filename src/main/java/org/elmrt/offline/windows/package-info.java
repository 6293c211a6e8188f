/** A log of raw samples as a table of windows, which training and replays read like any other. */
@NullMarked
package org.elmrt.offline.windows;

import org.jspecify.annotations.NullMarked;
