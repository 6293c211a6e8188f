package org.elmrt.offline.replay;

import org.elmrt.detect.Detector;
import org.elmrt.offline.data.Table;

/** Feeds a table's rows through a detector, as the device does. */
public final class DetectorReplay {
    /** Hears of each row once it is judged. */
    @FunctionalInterface
    public interface Listener {
        /** The detector holds the score. {@code inputs} are the row's own, NaN where missing, and reused. */
        void judged(Detector detector, int status, double[] inputs);
    }

    private DetectorReplay() {}

    /** The first file goes on from the detector's last row; each later one starts afresh. Refuses a table that lacks an input. */
    public static void run(Detector detector, Table table, Listener listener) {
        ChannelColumns columns = ChannelColumns.required(table, detector.inputs());
        int declaration = table.find(Detector.DECLARE_NORMAL);
        boolean[] started = {false};
        table.forEach((row, startsRun) -> {
            if (startsRun && started[0]) {
                detector.gap(0);
            }
            started[0] = true;
            detector.followDeclaration(declaration < 0 ? 0 : row[declaration]);
            double[] inputs = columns.pick(row);
            listener.judged(detector, detector.judge(inputs), inputs);
        });
    }
}
