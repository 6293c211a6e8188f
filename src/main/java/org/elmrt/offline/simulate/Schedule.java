package org.elmrt.offline.simulate;

import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.BadInputException;

/**
 * The setpoints and the wear of a run, by sample.
 *
 * @param setpoints those of each output, which may have none. Each lasts {@code hold} samples, and the first follows the last
 * @param finalWear reached along a straight line at the sample {@code wornAt}; 0 is as built, 1 fully drifted
 */
public record Schedule(List<List<Double>> setpoints, int hold, double finalWear, int wornAt) {
    public Schedule {
        setpoints = List.copyOf(setpoints);
        if (!setpoints.stream().flatMap(List::stream).allMatch(Double::isFinite)) {
            throw new BadInputException("the setpoints must be one or more numbers");
        }
    }

    /** That of a scored run. */
    public static Schedule of(Benchmark plant) {
        double[] all = plant.schedule(Benchmark.SAMPLES);
        List<Double> setpoints = IntStream.iterate(0, k -> k < all.length, k -> k + plant.hold())
                .mapToObj(k -> all[k])
                .toList();
        return new Schedule(List.of(setpoints), plant.hold(), 1, Benchmark.WORN_AT);
    }

    /** NaN for an output that has none. */
    public double setpoint(int output, long sample) {
        List<Double> own = setpoints.get(output);
        return own.isEmpty() ? Double.NaN : own.get((int) (sample / hold % own.size()));
    }

    public double wear(long sample) {
        return sample >= wornAt ? finalWear : finalWear * (double) sample / wornAt;
    }
}
