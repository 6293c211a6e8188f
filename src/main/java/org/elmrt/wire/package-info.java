/**
 * What travels on the link: frames from the board and replies to it, as text lines or checked binary packets. Nothing
 * here does input or output, and nothing allocates per frame.
 */
@NullMarked
package org.elmrt.wire;

import org.jspecify.annotations.NullMarked;
