package org.elmrt.detect;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.elmrt.learn.LiveModel;
import org.elmrt.learn.Status;
import org.elmrt.model.Channel;
import org.elmrt.model.InputRange;
import org.elmrt.model.MissingNumbers;
import org.elmrt.model.Signals;
import org.elmrt.window.Window;
import org.jspecify.annotations.Nullable;

/**
 * Scores each row by how far it is from the healthy log. Values are in the training file's units and in the order of
 * {@link #inputs}; a label is its index; NaN is missing. Numbers are judged, and categories help to predict them. One thread
 * at a time; judging allocates nothing.
 */
public final class Detector implements LiveModel {
    public static final String SCORE = "anomaly_score";
    public static final String ALARM = "anomaly_alarm";
    public static final String CAUSE = "anomaly_cause";

    /** What it answers with, in this order. */
    public static final List<String> OUTPUTS = List.of(SCORE, ALARM, CAUSE);

    /** The field of a frame, or the column of a log, with which the board declares the present state normal. */
    public static final String DECLARE_NORMAL = "declare_normal";

    /** A status flag: rows are being learned as a state that was declared normal. After a break, relations begin that later. */
    public static final int SETTLING = 1 << 19;

    public static final int MOST_CHANNELS = 512;

    /** A normal level is seldom more standard errors than this from the log's mean. */
    private static final double CHANCE_ERRORS = 3;

    /** The greatest of some sizes, with any one of them left out. */
    private static final class Greatest {
        private double first;
        private double second;

        void clear() {
            first = 0;
            second = 0;
        }

        void add(double size) {
            second = Math.max(second, Math.min(first, size));
            first = Math.max(first, size);
        }

        double without(double size) {
            return size == first ? second : first;
        }
    }

    private final List<Channel> inputs;
    private final Watched model;
    private final ChannelTests[] tests;
    private final MissingNumbers[] missing;
    private final Views[] views;
    // Per test its encoded input, and per encoded input its blame.
    private final int[] columns;
    private final double[] blame;
    private final boolean[] suspect;
    private final boolean[] unsteady;
    private final StateTransfer transfer = new StateTransfer();
    private final Greatest seasons = new Greatest();
    private final Greatest shifts = new Greatest();
    private long lineage;
    private long samples;

    private boolean declaring;
    private boolean learning = true;
    private double score;
    private int cause;

    /**
     * @param tests one for each numeric input, in their order; the detector takes them over
     * @param samples the rows learned so far
     */
    public Detector(Watched model, List<ChannelTests> tests, long samples) {
        this.model = model;
        inputs = model.inputs();
        this.tests = tests.toArray(ChannelTests[]::new);
        this.samples = samples;
        missing = inputs.stream().map(MissingNumbers::new).toArray(MissingNumbers[]::new);
        views = Stream.generate(Views::new).limit(Signals.width(inputs)).toArray(Views[]::new);
        columns = tests.stream()
                .mapToInt(channel -> Signals.width(inputs.subList(0, channel.input())))
                .toArray();
        blame = new double[views.length];
        suspect = new boolean[views.length];
        unsteady = new boolean[views.length];
        for (ChannelTests channel : tests) {
            ChannelTests.Related related = channel.related();
            Baseline baseline = (related == null ? channel.own() : related.tests()).baseline();
            lineage = Long.rotateLeft(lineage, 23) * 0x9E3779B97F4A7C15L
                    + Double.doubleToLongBits(baseline.jumpLimit()
                            + baseline.noiseLimit()
                            + inputs.get(channel.input()).center());
        }
    }

    /** Judges the next row, and learns from it unless it is faulty. Returns status flags. */
    public int judge(double[] row) {
        boolean alarmed = alarm();
        int status = learning ? 0 : Status.FROZEN;
        for (ChannelTests channel : tests) {
            status |= channel.isSettling() ? SETTLING : 0;
        }
        status |= judgeAlone(row, alarmed);
        seasons.clear();
        shifts.clear();
        int moving = 0;
        boolean stopped = false;
        boolean asAccepted = true;
        for (ChannelTests channel : tests) {
            stopped |= channel.isStopped();
            asAccepted &= channel.holdsAsAccepted();
            moving += channel.isMoving() ? 1 : 0;
            seasons.add(channel.season());
            shifts.add(channel.own().drift());
        }
        score = 0;
        Arrays.fill(unsteady, false);
        for (int c = 0; c < tests.length; c++) {
            ChannelTests channel = tests[c];
            double shift = shifts.without(channel.own().drift());
            channel.judgeAmong(views, seasons.without(channel.season()), shift, alarmed);
            channel.judgeWear(inputsShowSeasons() ? shift : 0);
            score = Math.max(score, channel.score());
            channel.markUnsteady(columns[c], unsteady);
        }
        cause = mostToBlame();
        for (int c = 0; c < tests.length; c++) {
            boolean blamed = alarm() && cause == tests[c].input();
            if (asAccepted) {
                tests[c].noteRepair();
            }
            // A long stop is no season: the machine will start as it was.
            tests[c].learn(tests[c].isSound(columns[c], unsteady), moving > 1, blamed, learning && !stopped);
        }
        samples += learning || (status & SETTLING) != 0 ? 1 : 0;
        return status;
    }

    /** Whether inputs that move together show a season. The features of a window do so under wear as well. */
    public boolean inputsShowSeasons() {
        return model.window() == null;
    }

    private int mostToBlame() {
        Arrays.fill(blame, 0);
        Arrays.fill(suspect, false);
        for (int c = 0; c < tests.length; c++) {
            if (alarm()) {
                tests[c].addBlame(
                        columns[c],
                        shifts.without(tests[c].own().drift()),
                        score >= SignalTests.CERTAIN,
                        blame,
                        suspect);
            } else {
                suspect[columns[c]] = tests[c].score() == score;
            }
        }
        int most = -1;
        for (int c = 0; c < tests.length; c++) {
            if (suspect[columns[c]] && (most < 0 || blame[columns[c]] > blame[columns[most]])) {
                most = c;
            }
        }
        return tests[most].input();
    }

    private int judgeAlone(double[] row, boolean alarmed) {
        int status = 0;
        int at = 0;
        int numeric = 0;
        for (int i = 0; i < row.length; i++) {
            Channel channel = inputs.get(i);
            double value = missing[i].filter(row[i]);
            boolean present = channel.isCategorical() ? channel.isLabel(value) : Double.isFinite(value);
            status |= present ? 0 : Status.INPUT_HELD;
            if (channel.isCategorical()) {
                for (int label = 0; label < channel.width(); label++) {
                    views[at++].push(!present ? Double.NaN : label == value ? 1 : 0);
                }
            } else {
                double scaled = Math.max(-InputRange.MOST_SPANS, Math.min(InputRange.MOST_SPANS, channel.scale(value)));
                views[at++].push(tests[numeric++].judgeAlone(present ? scaled : Double.NaN, alarmed));
            }
        }
        return status;
    }

    /** The last row's score: 1 at the threshold, and always finite. */
    public double score() {
        return score;
    }

    public boolean alarm() {
        return score >= 1;
    }

    /** The index of the input that is most to blame for the last score. */
    public int cause() {
        return cause;
    }

    /** Ends any alarm, and takes the next {@link DeclaredState#SETTLING_ROWS} rows as normal, even while frozen. */
    public void declareNormal() {

        for (ChannelTests channel : tests) {
            channel.declareNormal();
        }
    }

    /** Takes a row's {@link #DECLARE_NORMAL}. Only its rise counts, so that a stuck button cannot silence the alarm. */
    public void followDeclaration(double value) {
        if (value > 0 && !declaring) {
            declareNormal();
        }
        declaring = value > 0;
    }

    @Override
    public void gap(long frames) {
        for (ChannelTests channel : tests) {
            channel.restart();
        }
        for (Views view : views) {
            view.skip(frames);
        }
    }

    @Override
    public Watched model() {
        return model;
    }

    public List<Channel> inputs() {
        return inputs;
    }

    /** The same with a window before it. It takes over the tests, so this one must not be used again. */
    public Detector withWindow(@Nullable Window other) {
        return new Detector(new Watched(inputs, model.periodSeconds(), model.facts(), other), tests(), samples);
    }

    /** The live tests, one for each numeric input. */
    public List<ChannelTests> tests() {
        return List.of(tests);
    }

    /** The least jump of a channel from one row to the next that raises the alarm, in its own units. */
    public double jumpLimit(ChannelTests channel) {
        return channel.least(Baseline::jumpLimit) / inputs.get(channel.input()).gain();
    }

    /** The same for a step that lasts. */
    public double shiftLimit(ChannelTests channel) {
        return channel.least(Baseline::shiftLimit) / inputs.get(channel.input()).gain();
    }

    /** The same for a slow creep, while the other channels keep their levels exactly; infinite if no creep does. */
    public double leastCreepLimit(ChannelTests channel) {
        return creepLimit(channel, 0);
    }

    /** The same when their levels are as far off as chance puts them, which cannot be told from the start of a season. */
    public double mostCreepLimit(ChannelTests channel) {
        double standardError = Arrays.stream(tests)
                .filter(other -> !other.equals(channel))
                .mapToDouble(other -> other.own().offsetError())
                .max()
                .orElse(0);
        return creepLimit(channel, CHANCE_ERRORS * standardError);
    }

    private double creepLimit(ChannelTests channel, double shift) {
        return channel.creepLimit(shift, inputsShowSeasons())
                / inputs.get(channel.input()).gain();
    }

    /** The names of the channels from which this one is predicted. */
    public List<String> partners(ChannelTests channel) {
        List<String> names = inputs.stream()
                .flatMap(input -> Collections.nCopies(input.width(), input.name()).stream())
                .toList();
        ChannelTests.Related related = channel.related();
        return related == null
                ? List.of()
                : Arrays.stream(related.relation().sources())
                        .mapToObj(source -> names.get(source / Views.COUNT))
                        .distinct()
                        .toList();
    }

    @Override
    public long lineage() {
        return lineage;
    }

    @Override
    public long samples() {
        return samples;
    }

    @Override
    public void setLearning(boolean on) {
        learning = on;
    }

    @Override
    public boolean isLearning() {
        return learning;
    }

    @Override
    public int maxStateBytes() {
        int numbers = 4 + views.length * (1 + 2 * Views.COUNT);
        for (ChannelTests channel : tests) {
            ChannelTests.Related related = channel.related();
            int n = related == null ? 0 : related.relation().readout().coefficients();
            numbers += 8 + 2 * SignalTests.STATE_NUMBERS + 2 * n + n * (n + 1) / 2;
        }
        return Double.BYTES * numbers;
    }

    @Override
    public void save(ByteBuffer state) {
        state.putLong(lineage).putLong(samples);
        transfer(transfer.on(state, false));
    }

    /** Reads what {@link #save} wrote for a detector of the same shape. */
    public void restore(ByteBuffer state) {
        lineage = state.getLong();
        samples = state.getLong();
        transfer(transfer.on(state, true));
    }

    /** What {@link #save} writes after its two counters. Exported C holds the same numbers in the same order. */
    public double[] state() {
        ByteBuffer bytes = ByteBuffer.allocate(maxStateBytes());
        transfer(transfer.on(bytes, false));
        double[] numbers = new double[bytes.position() / Double.BYTES];
        bytes.flip().asDoubleBuffer().get(numbers);
        return numbers;
    }

    private void transfer(StateTransfer state) {

        declaring = state.flag(declaring);
        score = state.number(score);
        for (Views view : views) {
            view.transfer(state);
        }
        for (ChannelTests channel : tests) {
            channel.transfer(state);
        }
        for (ChannelTests channel : tests) {
            ChannelTests.Related related = channel.related();
            if (related != null) {
                related.tests().transfer(state);
            }
        }
        for (ChannelTests channel : tests) {
            ChannelTests.Related related = channel.related();
            if (related != null) {
                related.relation().transfer(state);
            }
        }
    }
}
