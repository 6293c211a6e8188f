/** Makes a detector from a healthy log: relates the channels, and sets thresholds from held-out rows. */
@NullMarked
package org.elmrt.offline.train.anomaly;

import org.jspecify.annotations.NullMarked;
