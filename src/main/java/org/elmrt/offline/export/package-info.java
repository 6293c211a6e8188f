/**
 * A model for use without a JVM: as a C header that goes on learning, or as JSON. The C itself lives in this package's
 * resources, where each file mirrors a part of {@code model} and {@code learn}.
 */
@NullMarked
package org.elmrt.offline.export;

import org.jspecify.annotations.NullMarked;
