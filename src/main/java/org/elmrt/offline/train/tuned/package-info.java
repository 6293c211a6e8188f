/**
 * The methods that search for hidden weights: Pan's particle swarms and Ye's differential evolution.
 * Each candidate is judged by the readout that least squares gives it.
 */
@NullMarked
package org.elmrt.offline.train.tuned;

import org.jspecify.annotations.NullMarked;
