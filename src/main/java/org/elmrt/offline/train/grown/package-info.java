/**
 * The methods that add nodes or time bases one step at a time, each step an update of the fit before it.
 * They follow section 5 of Ye's paper and its closing question.
 */
@NullMarked
package org.elmrt.offline.train.grown;

import org.jspecify.annotations.NullMarked;
