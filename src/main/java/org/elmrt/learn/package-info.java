/** Learning on the device: the rank-one update, late references and the guards around them. */
@NullMarked
package org.elmrt.learn;

import org.jspecify.annotations.NullMarked;
