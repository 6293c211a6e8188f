/**
 * The device's main job: one frame's step with time passed in, the runner that owns its thread, and what keeps it going
 * for months. Disk and logging happen on other threads, from copies that the loop makes between frames.
 */
@NullMarked
package org.elmrt.loop;

import org.jspecify.annotations.NullMarked;
