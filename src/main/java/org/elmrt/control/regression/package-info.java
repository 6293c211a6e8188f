/** Straight lines fitted to an output's recent readings: against time, and against the model's value. */
@NullMarked
package org.elmrt.control.regression;

import org.jspecify.annotations.NullMarked;
