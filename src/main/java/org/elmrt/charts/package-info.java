/** The script and styles that draw charts, which the live page and the reports share. */
@NullMarked
package org.elmrt.charts;

import org.jspecify.annotations.NullMarked;
