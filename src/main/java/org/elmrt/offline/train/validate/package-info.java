/**
 * Judges models on rows that they were not fitted to, in the way that they will be used, and words the result as the
 * summary that ends {@code train}.
 */
@NullMarked
package org.elmrt.offline.train.validate;

import org.jspecify.annotations.NullMarked;
