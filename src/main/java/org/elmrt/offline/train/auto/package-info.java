/**
 * The default trainer. It grows and refines a hidden layer, and chooses its size, penalties, lags and way of learning
 * on held-out rows. Its work is bounded by counts, so a seed always gives the same model.
 */
@NullMarked
package org.elmrt.offline.train.auto;

import org.jspecify.annotations.NullMarked;
