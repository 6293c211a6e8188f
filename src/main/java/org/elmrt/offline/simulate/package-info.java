/**
 * Stand-ins for hardware: four plants from the control literature, a drifting gas sensor, and a board that puts any of
 * them on a link.
 */
@NullMarked
package org.elmrt.offline.simulate;

import org.jspecify.annotations.NullMarked;
