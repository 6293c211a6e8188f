/**
 * Drives one actuator from a model: a state observer that learns, a predictive planner, and the limits, checks and
 * fallback around them. It counts samples and knows nothing of clocks or links.
 */
@NullMarked
package org.elmrt.control;

import org.jspecify.annotations.NullMarked;
