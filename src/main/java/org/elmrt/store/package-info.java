/** The model file, which is also the checkpoint. */
@NullMarked
package org.elmrt.store;

import org.jspecify.annotations.NullMarked;
