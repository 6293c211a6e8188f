package org.elmrt.offline.train.anomaly;

import java.util.List;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.train.windowing.WindowSearch;
import org.elmrt.offline.windows.WindowTable;
import org.elmrt.window.Window;

/** The windows of a healthy log that a detector learns from. They come at the hop of its service, since its tests span several. */
public final class HealthyWindows {
    /** The thresholds of fewer windows are wide, for want of evidence. */
    private static final int AMPLE_WINDOWS = 4 * DetectorTrainer.LEAST_ROWS;

    /** Longer windows would delay the alarm and thin out a knock, and their bands would be no narrower. */
    private static final int LONGEST_CHOSEN = 1024;

    private HealthyWindows() {}

    /** The longest power of two of which the log has ample windows. */
    public static int chooseLength(Table log, WindowSearch search) {
        int length = LONGEST_CHOSEN;
        while (length > Window.SHORTEST && count(log, search.withoutTargets(length)) < AMPLE_WINDOWS) {
            length /= 2;
        }
        return length;
    }

    /** Refuses a log that is too short. Where windows overlap, those that join two held-out stretches are left out. */
    public static Table of(Table log, Window window) {
        int apart = Math.max(window.length(), window.hop());
        long count = count(log, window.withHop(apart));
        if (count < DetectorTrainer.LEAST_ROWS) {
            long rows = (DetectorTrainer.LEAST_ROWS - 1L) * apart + window.length();
            throw new BadInputException("--anomaly with a window of " + window.length() + " needs at least " + rows
                    + " rows, for " + DetectorTrainer.LEAST_ROWS + " windows; the log has " + log.rows()
                    + (log.rows() < rows
                            ? ""
                            : ", but only " + count + " windows fit between its gaps and missing samples"));
        }
        try (WindowTable windows = WindowTable.training(log, window, List.of())) {
            Table all = windows.table();
            long between = (window.length() - 1) / window.hop();
            long stride = (all.rows() + between) / HealthyLog.FOLDS;
            return Table.derived(
                    all.columns(), all.periodSeconds().orElse(0), all.clock().orElse(null), out -> {
                        for (int fold = 0; fold < HealthyLog.FOLDS; fold++) {
                            all.forEach(fold * stride, (fold + 1) * stride - between, out);
                        }
                    });
        }
    }

    private static long count(Table log, Window window) {
        try (WindowTable windows = WindowTable.training(log, window, List.of())) {
            return windows.table().rows();
        }
    }
}
