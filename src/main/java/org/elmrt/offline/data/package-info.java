/**
 * Reads spreadsheet exports and serial captures into one {@link org.elmrt.offline.data.Table} of numbers, and says
 * what it understood and what it skipped.
 */
@NullMarked
package org.elmrt.offline.data;

import org.jspecify.annotations.NullMarked;
