package org.elmrt.tune;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.cells.CsvText;
import org.elmrt.offline.train.Scaling;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.wire.Decimal;

/**
 * The rows of a tuning run. The loop's thread adds them, and others train on them and write them out, so no method holds
 * the lock for longer than a copy takes.
 */
final class TuneLog {
    static final String TIME = "time_s";

    /** A gap of unknown length gets this many empty rows, which is more than training fills in. */
    private static final int BREAK_ROWS = 10;

    private static final int MOST_EMPTY_ROWS = 100;

    /** A period is the median over stretches of this many rows, since USB adapters deliver in bursts. */
    private static final int STRETCH = 16;

    private final TuneSettings settings;
    private final int width;

    // Each is the settings' columns, then the time in seconds or NaN.
    private final List<double[]> rows = new ArrayList<>();
    private boolean inGap;
    private int written;

    TuneLog(TuneSettings settings) {
        this.settings = settings;
        width = settings.columns().size();
    }

    /** Adds a sample's disturbances and outputs, and the commands that follow it. */
    synchronized void add(double[] values, double seconds) {
        double[] row = Arrays.copyOf(values, width + 1);
        row[width] = seconds;
        rows.add(row);
        inGap = false;
    }

    /** A command that really followed the newest row. */
    synchronized void correctCommand(int column, double applied) {
        if (!rows.isEmpty() && !inGap) {
            rows.get(rows.size() - 1)[column] = applied;
        }
    }

    /** Notes samples that passed unseen; 0 when their number is unknown. */
    synchronized void gap(long samples) {
        double[] empty = new double[width + 1];
        Arrays.fill(empty, Double.NaN);
        if (!rows.isEmpty() && !inGap) {
            rows.addAll(
                    Collections.nCopies((int) Math.min(samples == 0 ? BREAK_ROWS : samples, MOST_EMPTY_ROWS), empty));
            inGap = true;
        }
    }

    synchronized int size() {
        return rows.size();
    }

    private synchronized List<double[]> copy(int from, int to) {
        return List.copyOf(rows.subList(from, to));
    }

    /** Appends the rows that are new. The newest waits for its applied command, unless it is the last. One thread. */
    void write(Writer out, boolean last) throws IOException {
        int end = Math.max(written, size() - (last ? 0 : 1));
        List<double[]> fresh = copy(written, end);
        for (double[] row : fresh) {
            boolean timed = Double.isFinite(copy(0, 1).get(0)[width]);
            if (written++ == 0) {
                out.write(Stream.concat(
                                settings.columns().stream().map(CsvText::cell),
                                Stream.of(TIME).limit(timed ? 1 : 0))
                        .collect(Collectors.joining(",", "", "\n")));
            }
            out.write(Arrays.stream(row, 0, width + (timed ? 1 : 0))
                    .mapToObj(TuneLog::cell)
                    .collect(Collectors.joining(",", "", "\n")));
        }
        out.flush();
    }

    private static String cell(double value) {
        return Double.isNaN(value) ? "nan" : Decimal.spell(value);
    }

    /** Gives the first rows to some work, as {@code train} would see them. */
    <T> T use(int count, Function<TrainingSet, T> work) {
        List<double[]> some = copy(0, count);
        List<String> inputs = new ArrayList<>(settings.disturbances());
        inputs.addAll(settings.commands());
        try (Table table = Table.of(
                settings.columns(),
                some.stream().map(row -> Arrays.copyOf(row, width)).toArray(double[][]::new))) {
            return work.apply(new Task(
                            inputs,
                            settings.targets(),
                            settings.commands(),
                            1,
                            1,
                            periodSeconds(some),
                            Scaling.STANDARD)
                    .on(table));
        }
    }

    /** 0 for rows without times. */
    private double periodSeconds(List<double[]> some) {
        double[] periods = IntStream.range(STRETCH, some.size())
                .mapToDouble(row -> (some.get(row)[width] - some.get(row - STRETCH)[width]) / STRETCH)
                .filter(period -> period > 0)
                .sorted()
                .toArray();
        return periods.length == 0
                ? 0
                : Double.parseDouble(String.format(Locale.ROOT, "%.3g", periods[periods.length / 2]));
    }
}
