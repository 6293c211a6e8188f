package org.elmrt.control;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.elmrt.learn.Adaptation;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Activation;
import org.elmrt.model.Channel;
import org.elmrt.model.HiddenLayer;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.model.TimeBasis;

/** y(k) = bias + Σ a(i) y(k - 1 - i) + Σ b(i) u(k - delay - i), as a model whose scaled units are its own. */
public record LinearPlant(double bias, double[] a, double[] b, int delay) {
    /** Stable, since Σ |a| is below 1. */
    public static LinearPlant random(Random random) {
        int order = random.nextInt(1, 4);
        return new LinearPlant(
                random.nextDouble(-0.1, 0.1),
                random.doubles(order, -0.3 / order, 0.95 / order).toArray(),
                random.doubles(random.nextInt(1, 3), 0.1, 0.5).toArray(),
                random.nextInt(1, 4));
    }

    public Estimator estimator() {
        return estimator(TimeBasis.CONSTANT, new Adaptation(1, 0, 8, 1));
    }

    public Estimator estimator(TimeBasis time, Adaptation adaptation) {
        List<Tap> taps = new ArrayList<>();
        IntStream.range(0, a.length).forEach(i -> taps.add(new Tap(1, 1 + i)));
        IntStream.range(0, b.length).forEach(i -> taps.add(new Tap(0, delay + i)));
        Signals signals = new Signals(
                List.of(Channel.numeric("u", 0, 1, -2, 2)),
                List.of(Channel.numeric("y", 0, 1, -2, 2)),
                taps,
                1,
                List.of(0),
                0);
        Model model = new Model(
                signals, new HiddenLayer(Activation.TANH, taps.size(), 0, 1, new double[0]), time, true, Map.of());
        Estimator estimator = Estimator.blank(model, adaptation);
        estimator.readout().setNoise(0, 1e-4);
        estimator.readout().setWeight(0, 0, bias);
        for (int i = 0; i < taps.size(); i++) {
            estimator.readout().setWeight(0, 1 + i, i < a.length ? a[i] : b[i - a.length]);
        }
        return estimator;
    }

    /** The output at index k of two series. */
    public double output(double[] y, double[] u, int k) {
        return bias
                + IntStream.range(0, a.length)
                        .mapToDouble(i -> a[i] * y[k - 1 - i])
                        .sum()
                + IntStream.range(0, b.length)
                        .mapToDouble(i -> b[i] * u[k - delay - i])
                        .sum();
    }
}
