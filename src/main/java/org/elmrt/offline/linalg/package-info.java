/** Least squares and eigenvectors for the trainers. The only user of la4j. */
@NullMarked
package org.elmrt.offline.linalg;

import org.jspecify.annotations.NullMarked;
