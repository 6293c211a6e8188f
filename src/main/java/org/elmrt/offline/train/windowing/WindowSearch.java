package org.elmrt.offline.train.windowing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Limits;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.ColumnSummary.Kind;
import org.elmrt.offline.train.Ladder;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.windows.WindowTable;
import org.elmrt.window.Window;

/** Chooses a window for a log. The windows that it compares never overlap. */
public final class WindowSearch {
    /** Fewer leave too little to fit to, once a quarter is held out. */
    private static final int LEAST_WINDOWS = 20;

    /** A longer log is judged by about this many windows, spread over all of it. */
    private static final int MOST_WINDOWS = 4000;

    /** With fewer windows for each feature, the errors of the weights add over a third to the error. */
    private static final int WINDOWS_PER_FEATURE = 4;

    /** Learning takes time and memory as the square of this. */
    private static final int MOST_FEATURES = 256;

    /** With the fewest features of each, this many stay within the inputs that any model may have. */
    private static final int MOST_SOURCES = 64;

    /** The taper spreads a tone over three bins, so closer centers would tell nothing more. */
    private static final int LEAST_BINS_APART = 4;

    /** More bands or a longer window must cut the error to this share. */
    private static final double CLEARLY_LESS = 0.9;

    /** An error below this is as good as none. */
    private static final double NEGLIGIBLE = 1e-3;

    /** A level that moves by less than this share of the signal's usual RMS is taken for the sensor's offset. */
    private static final double OFFSET_SHARE = 0.1;

    /** The logarithm of a sum over this many bins is close to normal, so thresholds need little margin. */
    private static final int STEADY_BINS = 8;

    private static final int MOST_UNGUIDED_STEPS = 32;

    /** Level, RMS, peak and kurtosis. */
    private static final int STATISTICS = 4;

    private final Table log;
    private final List<Window.Source> sources;
    private final List<String> targets;
    private final double periodSeconds;
    private final List<String> missing;
    private final Progress progress;

    private record Judged(Window window, double error) {
        boolean beats(Judged other) {
            return error + NEGLIGIBLE < CLEARLY_LESS * (other.error + NEGLIGIBLE);
        }
    }

    /** @param periodSeconds the time between the log's rows, or 0 where it is unknown */
    public WindowSearch(
            Table log,
            List<String> inputs,
            List<String> targets,
            double periodSeconds,
            List<String> missing,
            Progress progress) {
        if (inputs.isEmpty()) {
            throw new BadInputException("a window needs a numeric column: name one with --inputs");
        }
        Limits.require("the number of channels in a window", inputs.size(), 1, MOST_SOURCES);
        this.log = log;
        sources = inputs.stream()
                .map(name -> log.columns().get(log.require(name)))
                .map(WindowSearch::source)
                .toList();
        this.targets = targets;
        this.periodSeconds = periodSeconds;
        this.missing = missing;
        this.progress = progress;
        for (String target : targets) {
            if (inputs.stream().anyMatch(input -> log.require(input) == log.require(target))) {
                throw new BadInputException("'" + target + "' is named twice among the inputs and targets");
            }
        }
    }

    private static Window.Source source(ColumnSummary column) {
        if (column.kind() == Kind.EMPTY) {
            throw new BadInputException("the column '" + column.name() + "' has no values");
        }
        return new Window.Source(column.name(), column.deviation() > 0 ? column.deviation() : 1, true);
    }

    /** The best window of this length. Refuses a log that is too short for it. */
    public Window withLength(int length) {
        shortage(length).ifPresent(reason -> {
            throw new BadInputException(reason);
        });
        progress.begin("bands", 1);
        return bands(length).window();
    }

    /** The shortest power of two that no longer one clearly beats. */
    public Window withBestLength() {
        List<Integer> longer = IntStream.iterate(
                        2 * Window.SHORTEST,
                        n -> n <= Window.LONGEST && shortage(n).isEmpty(),
                        n -> 2 * n)
                .boxed()
                .toList();
        shortage(Window.SHORTEST).ifPresent(reason -> {
            throw new BadInputException(reason);
        });
        progress.begin("window", longer.size() + 1);
        // Short windows may all fail alike to resolve what matters, so every length is tried.
        return new Ladder<>(Judged::beats, longer.size(), 0, progress)
                .climb(bands(Window.SHORTEST), longer, (length, last, best) -> bands(length))
                .window();
    }

    /**
     * A window for anomalies. No error says which bands matter, so they are even, and as many as give each a steady power.
     * The level of a signal that swings about zero is left out, since it shows only the sensor's offset.
     */
    public Window withoutTargets(int length) {
        int room = MOST_FEATURES / sources.size() - STATISTICS - 1;
        int steps = Math.max(1, Math.min(Math.min(MOST_UNGUIDED_STEPS, room), Window.bins(length) / STEADY_BINS));
        Window window = window(length, even(length, steps));
        try (WindowTable windows = WindowTable.training(log, window, List.of())) {
            Table table = windows.table();
            return window.withSources(sources.stream()
                    .map(source -> source.withLevel(levelMoves(table, source)
                            || Math.abs(feature(table, source, "_level").mean())
                                    >= feature(table, source, "_rms").mean()))
                    .toList());
        }
    }

    /** Why the log cannot train a window of this length, if so. */
    private Optional<String> shortage(int length) {
        try (WindowTable windows = WindowTable.training(log, window(length, even(length, 1)), targets)) {
            Table table = windows.table();
            long usable = table.rows();
            for (String target : targets) {
                usable = Math.min(
                        usable,
                        table.rows()
                                - table.columns().get(table.require(target)).missing());
            }
            if (usable < LEAST_WINDOWS) {
                long rows = (long) LEAST_WINDOWS * length;
                return Optional.of(
                        "a window of " + length + " needs at least " + rows + " rows, for " + LEAST_WINDOWS
                                + " windows; the log has " + log.rows()
                                + (log.rows() < rows
                                        ? ""
                                        : ", but only " + usable
                                                + " windows with a target fit between its gaps, missing samples and changes of label"));
            }
            return targets.stream()
                    .flatMap(target -> absentLabels(table, table.require(target)))
                    .findFirst()
                    .map(label -> "a window of " + length + " needs " + length + " unbroken rows of each label, and '"
                            + label + "' never lasts that long");
        }
    }

    private static Stream<String> absentLabels(Table windows, int column) {
        Set<Double> seen = new HashSet<>();
        windows.forEach((row, startsRun) -> seen.add(row[column]));
        List<String> labels = windows.columns().get(column).labels();
        return IntStream.range(0, labels.size())
                .filter(label -> !seen.contains((double) label))
                .mapToObj(labels::get);
    }

    private Judged bands(int length) {
        Window coarse = window(length, even(length, 1));
        List<Window.Source> moving;
        long count;
        try (WindowTable windows = WindowTable.training(log, coarse, targets)) {
            count = windows.table().rows();
            moving = sources.stream()
                    .map(source -> source.withLevel(levelMoves(windows.table(), source)))
                    .toList();
        }
        int hop = (int) Math.min(Window.LONGEST, length * Math.max(1, count / MOST_WINDOWS));
        long room = Math.min(MOST_FEATURES, count / WINDOWS_PER_FEATURE) / sources.size() - STATISTICS - 1;
        int most = (int) Math.min(Window.bins(length) / LEAST_BINS_APART, room);
        List<Integer> steps =
                IntStream.iterate(2, n -> n <= most, n -> 2 * n).boxed().toList();
        Judged best = new Ladder<>(Judged::beats, steps.size(), 0, progress)
                .climb(judge(coarse.withSources(moving), hop), steps, (n, last, before) -> {
                    Judged even = judge(window(length, even(length, n)).withSources(moving), hop);
                    Judged widening = judge(window(length, widening(length, n)).withSources(moving), hop);
                    return widening.beats(even) ? widening : even;
                });
        progress.step();
        // An offset tells recordings apart, not states of the machine, so it counts only where little else does.
        Judged withOffsets = moving.equals(sources) ? best : judge(best.window().withSources(sources), hop);
        return withOffsets.error() + NEGLIGIBLE < (best.error() + NEGLIGIBLE) / 2 ? withOffsets : best;
    }

    private static boolean levelMoves(Table windows, Window.Source source) {
        return feature(windows, source, "_level").deviation()
                >= OFFSET_SHARE * feature(windows, source, "_rms").mean();
    }

    private static ColumnSummary feature(Table windows, Window.Source source, String suffix) {
        return windows.columns().get(windows.require(source.name() + suffix));
    }

    private Judged judge(Window window, int hop) {
        try (WindowTable windows = WindowTable.training(log, window.withHop(hop), targets)) {
            return new Judged(window, LinearProbe.error(windows.table(), window.features(), targets));
        }
    }

    private Window window(int length, List<Integer> centers) {
        return new Window(sources, length, length, centers, periodSeconds, missing);
    }

    private static List<Integer> even(int length, int steps) {
        return IntStream.rangeClosed(0, steps)
                .mapToObj(step -> step * Window.bins(length) / steps)
                .toList();
    }

    /** Each center is a fixed multiple of the last, as far as the bins allow: for faults at the shaft's own frequency. */
    private static List<Integer> widening(int length, int steps) {
        List<Integer> centers = new ArrayList<>(List.of(0));
        for (int left = steps, last = 0; left > 0; left--) {
            double next = last * Math.pow((double) Window.bins(length) / Math.max(1, last), 1.0 / left);
            last = Math.max(last + LEAST_BINS_APART / 2, (int) Math.round(next));
            centers.add(last);
        }
        return centers;
    }
}
