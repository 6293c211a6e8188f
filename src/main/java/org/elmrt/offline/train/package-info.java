/** What all trainers share (settings, training rows, the readout fit), and those that keep random hidden nodes. */
@NullMarked
package org.elmrt.offline.train;

import org.jspecify.annotations.NullMarked;
