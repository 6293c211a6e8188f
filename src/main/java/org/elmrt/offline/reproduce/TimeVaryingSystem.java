package org.elmrt.offline.reproduce;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.elmrt.model.BasisFamily;
import org.elmrt.model.BasisFunctions;
import org.elmrt.model.Clock;
import org.elmrt.model.TimeBasis;
import org.elmrt.offline.linalg.Prolate;
import org.elmrt.offline.reproduce.Repetitions.Trial;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.simulate.Plant;
import org.elmrt.offline.train.Scaling;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Trainer;

/** Ye's test systems, free of noise. The paper defines only the first, and that without its length or bandwidth. */
enum TimeVaryingSystem {
    /** y = sigmoid(w x), where w is half the sum of three prolate functions of bandwidth 2. */
    PERCEPTRON,
    /** A reconstruction: two inputs and three sigmoid nodes, every weight a fixed random mix of those functions. */
    MLP,
    /** A reconstruction: one step of the Narendra benchmark plant, which wears out over the record. */
    NARENDRA;

    static final int ROWS = 1000;
    static final int BASES = 3;

    private static final TimeBasis TIME =
            new TimeBasis(BasisFamily.PROLATE, Clock.FIXED, BASES, BASES, ROWS, Prolate.series(BASES, 2));
    private static final int MLP_NODES = 3;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Trains on one record and tests on another, with other inputs at the same times. */
    Trial trial(Trainer method, Settings settings, long seed) {
        return Trial.of(method, settings, seed, record(2 * seed), record(2 * seed + 1));
    }

    /** A record with inputs drawn evenly from [-1, 1]. */
    DataSet record(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        BasisFunctions functions = new BasisFunctions(TIME);
        Plant plant = Benchmark.NARENDRA.atRest();
        List<double[]> rows = new ArrayList<>();
        for (int n = 0; n < ROWS; n++) {
            double[] f = functions.at(TIME.phase(n, 0));
            double x = random.nextDouble(-1, 1);
            rows.add(
                    switch (this) {
                        case PERCEPTRON -> new double[] {x, sigmoid(0.5 * (f[0] + f[1] + f[2]) * x)};
                        case MLP -> mlp(x, random.nextDouble(-1, 1), f);
                        case NARENDRA -> step(plant, x, n / (ROWS - 1.0));
                    });
        }
        // The perceptron's output lies in (0, 1) as it is, and one node could not follow an offset.
        return new DataSet(rows, List.of(), this == PERCEPTRON ? Scaling.NONE : Scaling.RANGE);
    }

    private static double[] mlp(double x1, double x2, double[] f) {
        SplittableRandom same = new SplittableRandom(0);
        double y = 0;
        for (int node = 0; node < MLP_NODES; node++) {
            y += weight(same, f) * sigmoid(weight(same, f) + weight(same, f) * x1 + weight(same, f) * x2);
        }
        return new double[] {x1, x2, y};
    }

    private static double weight(SplittableRandom random, double[] f) {
        double weight = 0;
        for (double function : f) {
            weight += random.nextDouble(-1, 1) * function;
        }
        return weight;
    }

    private static double[] step(Plant plant, double command, double wear) {
        double before = plant.output();
        plant.advance(command, wear);
        return new double[] {before, command, plant.output()};
    }

    private static double sigmoid(double z) {
        return 1 / (1 + Math.exp(-z));
    }
}
