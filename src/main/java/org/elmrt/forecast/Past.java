package org.elmrt.forecast;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.kernel.StateBuffers;
import org.elmrt.learn.Status;
import org.elmrt.model.Limits;

/**
 * The recent rows and the {@link CycleProfile profiles}, in scaled units, from which {@link Term terms} are made. Training and
 * the device share it. A missing value keeps its place: its stand-in follows the channel's profile, and is bent to meet
 * the next reading. One thread; no allocation after creation.
 */
public final class Past {
    /** The silence of a channel whose past says nothing of its present level. */
    public static final int ENDLESS = 1_000_000_000;

    /** A row this share of a period off its time is still in its place. Over a half, so that jitter cannot move it to and fro. */
    private static final double ON_TIME = 0.75;

    /** Links and clocks that count whole seconds make a row this late at any period. */
    private static final long JITTER_MILLIS = 5000;

    /** The lags survive a clock that is set back this far, as at the end of summer time. */
    public static final long SET_BACK_MILLIS = 3_600_000;

    private final Readings readings;
    private final CycleProfile[] profiles;
    private final double[][] means;
    private final int[] shapes;
    private final boolean dated;
    private final long periodMillis;
    private final long onTimeMillis;
    private final int width;
    private final int capacity;
    private final int reach;
    private final int shortestCycle;
    private final int refillRows;
    private final double[] cells;
    // Per encoded value: the rows since its last reading, and how far that lay above its profile.
    private final double[] silences;
    private final double[] offsets;
    // All arrays that are saved.
    private final double[][] arrays;
    private int newest;
    // The newest row's number, which gives its place in each cycle, and its time as the log would show it.
    private long row;
    private long millis;
    private long seenRows;
    private int filling;

    public Past(ForecastPlan plan) {
        readings = new Readings(plan);
        profiles = plan.profiles().toArray(new CycleProfile[0]);
        means = plan.profiles().stream()
                .map(profile -> new double[profile.period()])
                .toArray(double[][]::new);
        width = plan.width();
        shapes = IntStream.range(0, width).map(plan::shapeOf).toArray();
        dated = plan.isDated();
        periodMillis = plan.periodMillis();
        onTimeMillis = onTimeMillis(plan);
        capacity = plan.keptRows();
        reach = plan.reach();
        shortestCycle = plan.shortestCycle();
        refillRows = plan.refillRows();
        cells = new double
                [Limits.require(
                        "the number of values kept for lags", (long) capacity * width, 1, Limits.HISTORY_VALUES)];
        silences = new double[width];
        offsets = new double[width];
        Arrays.fill(silences, ENDLESS);
        filling = reach;
        arrays = Stream.concat(
                        Stream.of(readings.believed(), readings.doubted(), silences, offsets, cells),
                        Arrays.stream(means))
                .toArray(double[][]::new);
    }

    /** How early or late a row may be and still take the next place. */
    public static long onTimeMillis(ForecastPlan plan) {
        return Math.max((long) (ON_TIME * plan.periodMillis()), JITTER_MILLIS);
    }

    /** Adds a row of inputs and then targets, in the user's units and NaN where missing. Returns {@link Status} flags. */
    public int add(double[] values) {
        int status = readings.encode(values) | (filling > 0 ? Status.HISTORY_FILLING : 0);
        filling = Math.max(0, filling - 1);
        advance();
        double[] encoded = readings.encoded();
        for (int source = 0; source < width; source++) {
            if (!Double.isNaN(encoded[source])) {
                take(source, encoded[source]);
            }
        }
        seenRows++;
        return status;
    }

    /**
     * The rows that have passed unseen if the next one has this time, as the log would show it. Negative if the time has
     * gone back.
     */
    public long rowsBefore(long nextMillis) {
        if (seenRows == 0) {
            millis = nextMillis - periodMillis;
        }
        if (periodMillis == LogCalendar.DAY_MILLIS) { // A daily row belongs to its date, at whatever hour it comes.
            return Math.floorDiv(nextMillis, periodMillis) - Math.floorDiv(millis, periodMillis) - 1;
        }
        long late = nextMillis - millis - periodMillis;
        return Math.abs(late) <= onTimeMillis ? 0 : Math.round((double) late / periodMillis);
    }

    /** Moves on, or back, by rows that were not seen. Returns whether the rows before them keep their places in the lags. */
    public boolean skip(long rows) {
        boolean keepsPhase = rows >= 0 && (dated || rows < capacity);
        // Only the last rows of a long gap need stand-ins.
        long unfilled = keepsPhase ? Math.max(0, rows - capacity) : rows;
        row += unfilled;
        millis += unfilled * periodMillis;
        if (keepsPhase) {
            for (int source = 0; source < width; source++) {
                silences[source] += unfilled;
            }
            for (long i = unfilled; i < rows; i++) {
                advance();
            }
            filling = rows > reach ? Math.max(filling, refillRows) : filling;
            return rows < capacity;
        }
        if (rows < 0 && (-rows - 1) * periodMillis <= SET_BACK_MILLIS) {
            return true;
        }
        restart();
        return false;
    }

    /** Starts afresh after a break of unknown length. Only dates can tell where in their cycles the profiles then are. */
    public void restart() {
        if (!dated) {
            seenRows = 0;
            Arrays.fill(offsets, 0);
            for (double[] profile : means) {
                Arrays.fill(profile, 0);
            }
        }
        Arrays.fill(silences, ENDLESS);
        filling = Math.max(filling, refillRows);
        row -= capacity;
        millis -= capacity * periodMillis;
        for (int i = 0; i < capacity; i++) {
            advance();
        }
    }

    /** Writes the terms at the newest row. One that the rows so far say nothing of is 0. */
    public void compute(Term[] terms, double[] into) {
        double week = 2 * Math.PI * Math.floorMod(millis, LogCalendar.WEEK_MILLIS) / LogCalendar.WEEK_MILLIS;
        for (int i = 0; i < terms.length; i++) {
            int turns = terms[i].turns();
            double wave = turns == 0 ? 1 : turns > 0 ? Math.sin(turns * week) : Math.cos(turns * week);
            double difference = value(terms[i].value()) - value(terms[i].base());
            into[i] = Double.isNaN(difference) ? 0 : difference * wave;
        }
    }

    /** An encoded input or target, or its stand-in, this many rows before the newest. */
    public double value(int source, int lag) {
        return cells[at(lag) + source];
    }

    /** The rows since an encoded input or target was last read: 0 if the newest row has it. */
    public double silence(int source) {
        return silences[source];
    }

    /** The time of the next row, as the log would show it. */
    public long nextMillis() {
        return millis + periodMillis;
    }

    private double value(Term.Cell cell) {
        if (cell.track() < 0) {
            return cell.track() == Term.Cell.ONE.track() ? 1 : 0;
        }
        if (cell.lag() < seenRows) {
            return cell.track() < width ? value(cell.track(), cell.lag()) : mean(cell.track() - width, cell.lag());
        }
        // Before the first row, the shortest cycle is taken to repeat.
        long lag = cell.lag() - ((cell.lag() - seenRows) / shortestCycle + 1) * shortestCycle;
        return lag < 0
                ? Double.NaN
                : value(cell.track() < width ? cell.track() : profiles[cell.track() - width].source(), (int) lag);
    }

    private double mean(int profile, int lag) {
        return profile < 0 ? 0 : means[profile][Math.floorMod(row - lag, means[profile].length)];
    }

    private int at(int lag) {
        return (newest >= lag ? newest - lag : newest - lag + capacity) * width;
    }

    /** Adds a row of stand-ins. */
    private void advance() {
        newest = newest + 1 == capacity ? 0 : newest + 1;
        row++;
        millis += periodMillis;
        for (int source = 0; source < width; source++) {
            cells[at(0) + source] = mean(shapes[source], 0) + offsets[source];
            silences[source] = Math.min(ENDLESS, silences[source] + 1);
        }
    }

    private void take(int source, double value) {
        double silence = silences[source];
        double surprise = value - cells[at(0) + source];
        cells[at(0) + source] = value;
        for (int lag = 1; lag < silence && lag < capacity; lag++) {
            cells[at(lag) + source] += surprise * (1 - lag / silence);
        }
        for (int p = 0; p < profiles.length; p++) {
            if (profiles[p].source() == source) {
                follow(p, silence - 1);
            }
        }
        silences[source] = 0;
        offsets[source] = value - mean(shapes[source], 0);
    }

    /** Missed rows move a profile too, by their stand-ins. Otherwise a change of level would leave steps in it. */
    private void follow(int profile, double missedRows) {
        double[] mean = means[profile];
        double rate = profiles[profile].rate();
        int source = profiles[profile].source();
        int kept = (int) Math.min(missedRows, capacity - 1);
        if (missedRows > kept) {
            double shift = (value(source, kept) - mean(profile, kept))
                    * (1 - Math.pow(1 - rate, (missedRows - kept) / mean.length));
            for (int i = 0; i < mean.length; i++) {
                mean[i] += shift;
            }
        }
        // Over the first cycles it is a plain mean.
        long cycles = seenRows / mean.length;
        for (int lag = kept; lag >= 0; lag--) {
            int slot = Math.floorMod(row - lag, mean.length);
            mean[slot] += (lag > 0 ? rate : Math.max(rate, 1.0 / (1 + cycles))) * (value(source, lag) - mean[slot]);
        }
    }

    /**
     * A copy of all that changes, for carrying on elsewhere.
     *
     * @param rows the encoded values, oldest row first
     * @param means of each profile, of which the newest row is at {@code row} modulo its period
     */
    public record Snapshot(
            long row,
            long millis,
            long seenRows,
            int filling,
            double[] believed,
            double[] doubted,
            double[] silences,
            double[] offsets,
            double[][] rows,
            double[][] means) {}

    public Snapshot snapshot() {
        return new Snapshot(
                row,
                millis,
                seenRows,
                filling,
                readings.believed().clone(),
                readings.doubted().clone(),
                silences.clone(),
                offsets.clone(),
                IntStream.range(0, capacity)
                        .map(i -> at(capacity - 1 - i))
                        .mapToObj(at -> Arrays.copyOfRange(cells, at, at + width))
                        .toArray(double[][]::new),
                Arrays.stream(means).map(double[]::clone).toArray(double[][]::new));
    }

    int stateBytes() {
        return 3 * Long.BYTES
                + 2 * Integer.BYTES
                + Double.BYTES
                        * Arrays.stream(arrays).mapToInt(array -> array.length).sum();
    }

    void save(ByteBuffer state) {
        state.putLong(row).putLong(millis).putLong(seenRows).putInt(filling).putInt(newest);
        for (double[] array : arrays) {
            StateBuffers.put(state, array, 0, array.length);
        }
    }

    void restore(ByteBuffer state) {
        row = state.getLong();
        millis = state.getLong();
        seenRows = state.getLong();
        filling = state.getInt();
        newest = Limits.require("the newest row", state.getInt(), 0, capacity - 1);
        for (double[] array : arrays) {
            StateBuffers.get(state, array, 0, array.length);
        }
    }
}
