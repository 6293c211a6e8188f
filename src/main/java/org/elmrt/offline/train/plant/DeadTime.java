package org.elmrt.offline.train.plant;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.elmrt.kernel.Products;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.offline.linalg.LeastSquares;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.offline.train.refine.NormalEquations;

/**
 * A first estimate of an input's delay: the lag at which two of its values add most to a long autoregression of the
 * output. It tends to be late on a noisy plant that starts slowly, which the search then corrects.
 */
final class DeadTime {
    private static final int LONGEST = 200;

    /** Delays are tried up to this share of the log. */
    private static final double LOG_SHARE = 0.1;

    private static final int OUTPUT_LAGS = 8;
    private static final int WINDOW = 2;

    /** Chance removes this many rows' worth of squared error, at the best of all lags, once in a thousand logs. */
    private static final double SIGNIFICANT = 25;

    private DeadTime() {}

    /** Empty where the input shows no effect on the output at any lag. */
    static OptionalInt of(TrainingSet data, int input) {
        Signals signals = data.signals();
        int least = Structure.leastDelay(signals, input);
        int lags = WINDOW + (int) Math.min(LONGEST, LOG_SHARE * (data.to() - data.from()));
        int source = Signals.width(signals.inputs().subList(0, input));
        List<Tap> taps = new ArrayList<>();
        IntStream.rangeClosed(1, OUTPUT_LAGS).forEach(lag -> taps.add(new Tap(signals.inputWidth(), lag)));
        IntStream.range(least, least + lags).forEach(lag -> taps.add(new Tap(source, lag)));
        int size = 1 + taps.size();
        NormalEquations sums = new NormalEquations(size, 1);
        double[] row = sums.newRow();
        row[0] = 1;
        data.with(signals.withTaps(taps)).forEach((number, x, y) -> {
            System.arraycopy(x, 0, row, 1, x.length);
            row[size] = y[0];
            sums.add(row, 1);
        });
        OptionalInt best = OptionalInt.empty();
        double leastCost = cost(sums, 0, 0) * (1 - SIGNIFICANT / Math.max(1, sums.get(0, 0)));
        for (int first = 0; first + WINDOW <= lags; first++) {
            double cost = cost(sums, first, WINDOW);
            if (cost < leastCost) {
                leastCost = cost;
                best = OptionalInt.of(least + first);
            }
        }
        return best;
    }

    /** The least squared error with the bias, the past outputs and {@code count} of the input's lags. */
    private static double cost(NormalEquations sums, int first, int count) {
        int size = 1 + OUTPUT_LAGS + count;
        int[] columns = IntStream.rangeClosed(0, size)
                .map(i -> i == size ? sums.size() : i > OUTPUT_LAGS ? i + first : i)
                .toArray();
        int stride = Products.stride(size + 1);
        double[] gram = new double[stride * stride];
        for (int i = 0; i <= size; i++) {
            for (int j = i; j <= size; j++) {
                gram[i * stride + j] = sums.get(columns[i], columns[j]);
            }
        }
        return new LeastSquares(size, 1).factor(gram, 1e-6).cost(0);
    }
}
