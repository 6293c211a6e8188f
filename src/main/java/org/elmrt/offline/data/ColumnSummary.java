package org.elmrt.offline.data;

import java.util.List;

/**
 * What one column holds. The figures cover the cells that have a value, and are NaN where there is none.
 *
 * @param labels a category's labels in order of first appearance; empty for the other kinds
 * @param deviation the population standard deviation
 */
public record ColumnSummary(
        String name,
        Kind kind,
        List<String> labels,
        long missing,
        double min,
        double max,
        double mean,
        double deviation) {

    public enum Kind {
        NUMBER,
        /** Text with few distinct values. A cell's value is its index in {@code labels}. */
        CATEGORY,
        /** Text with too many distinct values to be a category. Its cells have no value. */
        TEXT,
        /** A date, a time of day or an elapsed time. */
        TIME,
        /** A row counter or an identifier. */
        ROW_NUMBER,
        EMPTY
    }

    public ColumnSummary {
        labels = List.copyOf(labels);
    }
}
