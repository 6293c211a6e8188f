/**
 * The read-only status page, Prometheus metrics and health check of a running loop. One thread copies the loop's state
 * each second; clients are served from that copy and never reach the loop.
 */
@NullMarked
package org.elmrt.monitor;

import org.jspecify.annotations.NullMarked;
