/**
 * Levenberg-Marquardt on a network's hidden weights, with the readout solved at each step (variable projection). The
 * error is that of one-step predictions, or of a simulation that feeds them back.
 */
@NullMarked
package org.elmrt.offline.train.refine;

import org.jspecify.annotations.NullMarked;
