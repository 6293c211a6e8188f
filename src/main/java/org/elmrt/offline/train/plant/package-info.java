/** Trains the model of a closed loop from a log of steps: checks the log, finds dead time and order, and fits. */
@NullMarked
package org.elmrt.offline.train.plant;

import org.jspecify.annotations.NullMarked;
