/** The command line: one class per command, wiring only. */
@NullMarked
package org.elmrt.cli;

import org.jspecify.annotations.NullMarked;
