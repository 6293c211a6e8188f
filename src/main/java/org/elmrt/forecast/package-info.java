/** Forecasts several rows ahead: the recent past, the terms made from it, and a learner for each horizon. */
@NullMarked
package org.elmrt.forecast;

import org.jspecify.annotations.NullMarked;
