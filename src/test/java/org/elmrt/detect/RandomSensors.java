package org.elmrt.detect;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.train.anomaly.DetectorTrainer;

/**
 * A machine drawn at random: a few sensors that follow one load, some with a lag or a bend, and a few that go their own way.
 * Rows come in time order, in arbitrary units.
 */
public final class RandomSensors {
    private final Random random;
    private final int followers;
    private final double loadRows;
    private final double cycleRows;
    private final double[] lag;
    private final double[] bend;
    private final double[] noise;
    private final double[] gain;
    private final double[] center;
    private final double[] state;
    private double load;
    private double season;
    private long row;

    public RandomSensors(long seed) {
        random = new Random(seed * 7919 + 13);
        followers = 3 + random.nextInt(3);
        int channels = followers + 1 + random.nextInt(3);
        loadRows = between(3, 30);
        cycleRows = random.nextBoolean() ? between(60, 400) : 0;
        lag = new double[channels];
        bend = new double[channels];
        noise = new double[channels];
        gain = new double[channels];
        center = new double[channels];
        state = new double[channels];
        for (int c = 0; c < channels; c++) {
            lag[c] = c >= followers ? between(1, 15) : c >= 2 && random.nextBoolean() ? between(2, 12) : 1;
            bend[c] = c > 0 && c < followers && random.nextBoolean() ? between(0.05, 0.2) : 0;
            noise[c] = between(0.02, 0.15);
            gain[c] = between(0.01, 100) * (random.nextBoolean() ? 1 : -1);
            center[c] = gain[c] * between(1, 50);
        }
    }

    private double between(double least, double most) {
        return least * Math.pow(most / least, random.nextDouble());
    }

    /** Takes the bends out. */
    public RandomSensors straight() {
        Arrays.fill(bend, 0);
        return this;
    }

    public int channels() {
        return state.length;
    }

    /** The first so many channels follow the load. */
    public int followers() {
        return followers;
    }

    /** About a channel's standard deviation. */
    public double spread(int channel) {
        return Math.abs(gain[channel]);
    }

    public List<String> names() {
        return IntStream.range(0, channels()).mapToObj(c -> "s" + c).toList();
    }

    /** Shifts the load by this many of its deviations. */
    public void setSeason(double shift) {
        season = shift;
    }

    public double[] next() {
        load = wander(load, loadRows);
        double drive = season + (cycleRows == 0 ? load : 1.35 * Math.sin(2 * Math.PI * row++ / cycleRows) + 0.3 * load);
        double[] values = new double[channels()];
        for (int c = 0; c < values.length; c++) {
            state[c] = c < followers ? state[c] + (drive - state[c]) / lag[c] : wander(state[c], lag[c]);
            values[c] =
                    center[c] + gain[c] * (state[c] + bend[c] * state[c] * state[c] + noise[c] * random.nextGaussian());
        }
        return values;
    }

    private double wander(double value, double rows) {
        double keep = 1 - 1 / rows;
        return keep * value + Math.sqrt(1 - keep * keep) * random.nextGaussian();
    }

    public double[][] rows(int count) {
        return Stream.generate(this::next).limit(count).toArray(double[][]::new);
    }

    /** A detector trained with the defaults on the next rows. */
    public Detector train(int rows) {
        return train(names(), rows(rows), DetectorTrainer.USUAL_FALSE_ALARMS);
    }

    public static Detector train(List<String> names, double[][] rows, double falseAlarms) {
        try (Table table = Table.of(names, rows)) {
            return DetectorTrainer.train(table, names, 0, falseAlarms, List.of())
                    .detector();
        }
    }
}
