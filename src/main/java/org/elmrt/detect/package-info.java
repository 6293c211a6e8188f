/** Anomaly detection: each channel is judged against its own past, and against what the other channels predict for it. */
@NullMarked
package org.elmrt.detect;

import org.jspecify.annotations.NullMarked;
