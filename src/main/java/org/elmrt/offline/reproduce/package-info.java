/**
 * Reruns the experiments of Pan, Ye and Liang with the product's own trainers,
 * and prints the results beside the published ones.
 */
@NullMarked
package org.elmrt.offline.reproduce;

import org.jspecify.annotations.NullMarked;
