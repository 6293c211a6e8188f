/** Feeding a table through a model, as predict and replay do, and scoring the result. */
@NullMarked
package org.elmrt.offline.replay;

import org.jspecify.annotations.NullMarked;
