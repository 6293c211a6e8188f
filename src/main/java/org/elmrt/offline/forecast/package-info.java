/** Trains a forecaster from a log, and replays logs through one. */
@NullMarked
package org.elmrt.offline.forecast;

import org.jspecify.annotations.NullMarked;
