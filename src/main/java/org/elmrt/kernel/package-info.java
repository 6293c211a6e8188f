/** The numeric inner loops, in a vector and a plain form. The only user of the Vector API. */
@NullMarked
package org.elmrt.kernel;

import org.jspecify.annotations.NullMarked;
