/** The feature stage: raw samples in, and for each window its statistics and band powers out. It knows no model. */
@NullMarked
package org.elmrt.window;

import org.jspecify.annotations.NullMarked;
