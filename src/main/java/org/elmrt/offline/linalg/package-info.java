/**
 * Least squares and eigenvectors for the trainers. The only user of la4j, which is small, pure Java and readable, but
 * has had no release since 2015. It allocates in every operation, its SVD takes seconds at a few hundred columns, and
 * its solver notices rank loss only at an exact zero. So least squares runs on our kernels, and a test compares it
 * with la4j's.
 */
@NullMarked
package org.elmrt.offline.linalg;

import org.jspecify.annotations.NullMarked;
