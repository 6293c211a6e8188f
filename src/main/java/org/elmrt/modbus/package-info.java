/**
 * A Modbus RTU client as a channel of frames: each poll is a sample, and each reply is written to registers and coils.
 * The framing is our own, since j2mod and digitalpetri allocate for each request.
 */
@NullMarked
package org.elmrt.modbus;

import org.jspecify.annotations.NullMarked;
