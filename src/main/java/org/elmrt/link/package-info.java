/** Bytes in and out: the two serial drivers, the standard streams, memory, and a port that comes back. */
@NullMarked
package org.elmrt.link;

import org.jspecify.annotations.NullMarked;
