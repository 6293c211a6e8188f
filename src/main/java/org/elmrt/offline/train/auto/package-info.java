/**
 * The default trainer. It grows and refines a hidden layer, and chooses its size, penalties, lags and way of learning
 * on held-out rows. Its work is bounded by counts, so a seed always gives the same model.
 *
 * <ol>
 *   <li>Each set of lags is tried with a linear model and a small net.
 *   <li>Linear terms come first, and stay alone if no net beats them by more than chance.
 *   <li>The layer grows by nodes picked from a random pool for the error that they explain, and all its weights are
 *       refined at each size. MacKay's evidence rule sets the penalties.
 *   <li>The smallest model that the best does not beat is fitted to all the rows.
 *   <li>Spare random nodes fill the layer. They have no weight until the device finds a use for them.
 * </ol>
 *
 * <p>The result is still an ELM: from then on only the readout learns.
 */
@NullMarked
package org.elmrt.offline.train.auto;

import org.jspecify.annotations.NullMarked;
