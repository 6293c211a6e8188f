package org.elmrt.offline.replay;

import org.elmrt.detect.Detector;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.rows.RowClock;

/** Feeds a table's rows through a detector, as the device does. */
public final class DetectorReplay {
    /** Hears of each row once it is judged. */
    @FunctionalInterface
    public interface Listener {
        /** The detector holds the score. {@code inputs} are the row's own, NaN where missing, and reused. */
        void judged(Detector detector, int status, double[] inputs);

        default Listener and(Listener next) {
            return (detector, status, inputs) -> {
                judged(detector, status, inputs);
                next.judged(detector, status, inputs);
            };
        }
    }

    private DetectorReplay() {}

    /** The first file goes on from the detector's last row; each later one follows a gap. Refuses a table that lacks an input. */
    public static void run(Detector detector, Table table, Listener listener) {
        ChannelColumns columns = ChannelColumns.required(table, detector.inputs());
        int declaration = table.find(Detector.DECLARE_NORMAL);
        RowClock clock = table.clock().orElse(null);
        boolean[] started = {false};
        double[] lastSeconds = {Double.NaN};
        table.forEach((row, startsRun) -> {
            double seconds = clock == null ? Double.NaN : clock.seconds(row);
            if (startsRun && started[0]) {
                detector.gap(
                        clock == null
                                ? 0
                                : missedRows(
                                        clock.step(lastSeconds[0], seconds),
                                        table.periodSeconds().orElse(0)));
            }
            lastSeconds[0] = seconds;
            started[0] = true;
            detector.followDeclaration(declaration < 0 ? 0 : row[declaration]);
            double[] inputs = columns.pick(row);
            listener.judged(detector, detector.judge(inputs), inputs);
        });
    }

    /** 0 where the times do not show it. */
    private static long missedRows(double stepSeconds, double periodSeconds) {
        return stepSeconds > 0 && periodSeconds > 0 ? Math.max(1, Math.round(stepSeconds / periodSeconds) - 1) : 0;
    }
}
