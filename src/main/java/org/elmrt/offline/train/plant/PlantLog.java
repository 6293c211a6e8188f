package org.elmrt.offline.train.plant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.elmrt.model.Channel;
import org.elmrt.model.InputEncoder;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.offline.replay.ChannelColumns;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.Samples;
import org.elmrt.offline.train.TrainingSet;

/**
 * One output's log in memory, in scaled units, as unbroken runs of complete rows. Short gaps are filled, and a reading that jumps
 * away and back is replaced. Sources are numbered as in a {@link Tap}.
 */
final class PlantLog {
    private static final int LONGEST_FILLED_GAP = 5;

    /** A spike is measured from the median of this many readings on each side. */
    private static final int NEIGHBOURS = 3;

    // A spike lies this many times as far out as all but this share of the changes from row to row.
    private static final double SPIKE_CHANGES = 8;
    private static final double FASTEST_SHARE = 0.05;

    private final Signals signals;
    private final List<double[][]> runs;
    // For each run, the table's row at which its first row ends.
    private final List<Long> starts;
    private final List<Integer> commands;
    private final int stride;
    private final int spikes;

    private PlantLog(Signals signals, List<double[][]> runs, List<Long> starts, int stride, int spikes) {
        this.starts = starts;
        this.signals = signals;
        this.runs = runs;
        commands = signals.commandSources();
        this.stride = stride;
        this.spikes = spikes;
    }

    /** The log of each target. */
    static List<PlantLog> ofEach(TrainingSet data) {
        return data.signals().targets().stream()
                .map(target -> of(only(target, data)))
                .toList();
    }

    /** The set with one of its targets. */
    private static TrainingSet only(Channel target, TrainingSet data) {
        Signals all = data.signals();
        List<Tap> taps = Signals.taps(all.inputs(), List.of(target), all.labelDelay(), all.commands(), 1, 1);
        return data.with(new Signals(
                all.inputs(), List.of(target), taps, all.labelDelay(), all.commands(), all.periodSeconds()));
    }

    private static PlantLog of(TrainingSet data) {
        List<Long> starts = new ArrayList<>();
        List<double[][]> runs = read(data, starts);
        Signals signals = data.signals();
        int output = signals.inputWidth();
        int spikes = removeSpikes(runs, output);
        if (spikes > 0) {
            DoubleSummaryStatistics clean = runs.stream()
                    .flatMap(Arrays::stream)
                    .mapToDouble(row -> row[output])
                    .summaryStatistics();
            Channel old = signals.targets().get(0);
            Channel narrowed = new Channel(
                            old.name(),
                            List.of(),
                            old.center(),
                            old.gain(),
                            old.unscale(clean.getMin()),
                            old.unscale(clean.getMax()))
                    .withMissing(old.missing());
            signals = new Signals(
                    signals.inputs(),
                    List.of(narrowed),
                    signals.taps(),
                    signals.labelDelay(),
                    signals.commands(),
                    signals.periodSeconds());
        }
        return new PlantLog(signals, runs, starts, 1, spikes);
    }

    private static List<double[][]> read(TrainingSet data, List<Long> starts) {
        List<Channel> channels = new ArrayList<>(data.signals().inputs());
        channels.addAll(data.signals().targets());
        ChannelColumns columns = ChannelColumns.required(data.table(), channels);
        InputEncoder encoder = new InputEncoder(channels);
        List<List<double[]>> runs = new ArrayList<>();
        int[] missing = {LONGEST_FILLED_GAP + 1};
        long[] next = {data.from()};
        data.table().forEach(data.from(), data.to(), (cells, startsRun) -> {
            long row = next[0]++;
            missing[0] += startsRun ? LONGEST_FILLED_GAP + 1 : 0;
            if ((encoder.encode(columns.pick(cells)) & InputEncoder.HELD) != 0) {
                missing[0]++;
                return;
            }
            if (missing[0] > LONGEST_FILLED_GAP) {
                runs.add(new ArrayList<>());
                starts.add(row);
                missing[0] = 0;
            }
            append(runs.get(runs.size() - 1), missing[0], encoder.encoded().clone());
            missing[0] = 0;
        });
        return runs.stream().map(run -> run.toArray(new double[0][])).toList();
    }

    /** Across a gap the inputs stay as they were, and the output runs straight. */
    private static void append(List<double[]> run, int gap, double[] row) {
        int output = row.length - 1;
        for (int left = gap; left > 0; left--) {
            double[] filled = run.get(run.size() - 1).clone();
            filled[output] += (row[output] - filled[output]) / (left + 1);
            run.add(filled);
        }
        run.add(row);
    }

    private static int removeSpikes(List<double[][]> runs, int output) {
        double[] changes = runs.stream()
                .flatMapToDouble(run ->
                        IntStream.range(1, run.length).mapToDouble(k -> Math.abs(run[k][output] - run[k - 1][output])))
                .filter(change -> change > 0)
                .sorted()
                .toArray();
        if (changes.length == 0) {
            return 0;
        }
        double far = SPIKE_CHANGES * changes[(int) ((1 - FASTEST_SHARE) * changes.length)];
        int spikes = 0;
        for (double[][] run : runs) {
            for (int k = 0; k < run.length; k++) {
                double[] near = Arrays.stream(
                                run, Math.max(0, k - NEIGHBOURS), Math.min(run.length, k + NEIGHBOURS + 1))
                        .mapToDouble(row -> row[output])
                        .sorted()
                        .toArray();
                if (Math.abs(run[k][output] - near[near.length / 2]) > far) {
                    run[k][output] = near[near.length / 2];
                    spikes++;
                }
            }
        }
        return spikes;
    }

    /** The log as the controller sees it at a working period of this many rows. */
    PlantLog averaged(int rows) {
        List<double[][]> averaged = new ArrayList<>();
        for (double[][] run : runs) {
            double[][] means = new double[run.length / rows][output() + 1];
            for (int k = 0; k < means.length * rows; k++) {
                for (int source = 0; source <= output(); source++) {
                    // A period's command is chosen after its last reading, and acts during the next period.
                    int from = isCommand(source) ? Math.min(k + rows - 1, run.length - 1) : k;
                    means[k / rows][source] += run[from][source] / rows;
                }
            }
            averaged.add(means);
        }
        return new PlantLog(
                signals,
                averaged,
                starts.stream().map(start -> start + (long) stride * (rows - 1)).toList(),
                stride * rows,
                spikes);
    }

    /** The rows from {@code first} up to {@code end}, counted through all runs. */
    PlantLog rows(int first, int end) {
        List<double[][]> kept = new ArrayList<>();
        List<Long> keptStarts = new ArrayList<>();
        int start = 0;
        for (int r = 0; r < runs.size(); r++) {
            double[][] run = runs.get(r);
            if (start + run.length > first && start < end) {
                keptStarts.add(starts.get(r) + (long) stride * Math.max(0, first - start));
                kept.add(Arrays.copyOfRange(run, Math.max(0, first - start), Math.min(run.length, end - start)));
            }
            start += run.length;
        }
        return new PlantLog(signals, kept, keptStarts, stride, spikes);
    }

    PlantLog last(int most) {
        return rows(Math.max(0, rows() - most), rows());
    }

    /** The rows that lie at least {@code skipped} into their run, and far enough for these taps. Each run skips a row number. */
    Samples samples(List<Tap> taps, int skipped) {
        int first = Math.max(skipped, taps.stream().mapToInt(Tap::lag).max().orElse(0));
        int count =
                runs.stream().mapToInt(run -> Math.max(0, run.length - first)).sum();
        Samples samples =
                new Samples(taps.size(), 1, new double[count * taps.size()], new double[count], new long[count]);
        int sample = 0;
        long start = 0;
        for (double[][] run : runs) {
            for (int k = first; k < run.length; k++, sample++) {
                for (int i = 0; i < taps.size(); i++) {
                    samples.x()[sample * taps.size() + i] =
                            run[k - taps.get(i).lag()][taps.get(i).source()];
                }
                samples.y()[sample] = run[k][output()];
                samples.rows()[sample] = start + k;
            }
            start += run.length + 1;
        }
        return samples;
    }

    /**
     * The readings with their predictions, in the output's units and at the table's rows.
     *
     * @param model the error of each row's prediction, with rows numbered as {@link #samples} does; those without one are left out
     */
    List<HeldOut.Row> predicted(Map<Long, Double> model, Map<Long, Double> linear) {
        Channel target = signals.targets().get(0);
        List<HeldOut.Row> rows = new ArrayList<>();
        long start = 0;
        for (int r = 0; r < runs.size(); start += runs.get(r++).length + 1) {
            double[][] run = runs.get(r);
            for (int k = 1; k < run.length; k++) {
                double reading = run[k][output()];
                Double error = model.get(start + k);
                if (error != null) {
                    rows.add(new HeldOut.Row(
                            starts.get(r) + (long) stride * k,
                            target.unscale(reading),
                            target.unscale(reading - error),
                            Double.NaN,
                            target.unscale(reading - linear.getOrDefault(start + k, Double.NaN)),
                            target.unscale(run[k - 1][output()])));
                }
            }
        }
        return rows;
    }

    /** By run, then row, then source. Not to be changed. */
    List<double[][]> runs() {
        return runs;
    }

    int rows() {
        return runs.stream().mapToInt(run -> run.length).sum();
    }

    Signals signals() {
        return signals;
    }

    /** The commands' sources. */
    List<Integer> commands() {
        return commands;
    }

    boolean isCommand(int source) {
        return commands.contains(source);
    }

    int output() {
        return signals.inputWidth();
    }

    /** The rows of the file that each row here stands for. */
    int stride() {
        return stride;
    }

    /** The number of readings that were replaced. */
    int spikes() {
        return spikes;
    }
}
