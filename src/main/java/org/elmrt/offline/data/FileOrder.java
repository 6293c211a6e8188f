package org.elmrt.offline.data;

import java.util.List;
import org.elmrt.model.BadInputException;

/**
 * How a table's rows relate to the order in which their files list them.
 *
 * @param turned the rows of each file that was read from its end, in the table's order
 * @param doubts why some files' rows may not be in time order, one line each
 */
public record FileOrder(List<Span> turned, List<String> doubts) {
    static final FileOrder SAME = new FileOrder(List.of(), List.of());

    /** The rows from {@code from} up to but not including {@code to}, counted from 0. */
    public record Span(long from, long to) {}

    public FileOrder {
        turned = List.copyOf(turned);
        doubts = List.copyOf(doubts);
    }

    /** Where the files list a row of the table. Both count from 1. */
    public long listedAs(long row) {
        for (Span span : turned) {
            if (row > span.from && row <= span.to) {
                return span.from + span.to + 1 - row;
            }
        }
        return row;
    }

    /** For a model that looks back in time: refuses rows whose order is in doubt. */
    public void requireKnown() {
        if (!doubts.isEmpty()) {
            throw new BadInputException(doubts.get(0) + ", and this model needs the rows in time order;"
                    + " sort them, or say how they run with --first-row oldest or --first-row newest");
        }
    }
}
