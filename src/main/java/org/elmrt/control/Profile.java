package org.elmrt.control;

import java.util.Arrays;
import java.util.Map;
import org.elmrt.model.BadInputException;

/**
 * Setpoints over time, which run straight from point to point and hold the last. Two points at one time make a step.
 *
 * @param samples the time of each point, in samples from the start
 * @param setpoints each output's value at those points, by its name or {@link ControlSettings#FIRST}
 */
public record Profile(double[] samples, Map<String, double[]> setpoints) {
    public Profile {
        setpoints = Map.copyOf(setpoints);
        if (samples.length == 0 || setpoints.isEmpty() || samples[0] != 0) {
            throw new BadInputException("a profile needs a setpoint at its start");
        }
        for (int point = 1; point < samples.length; point++) {
            if (!(samples[point] >= samples[point - 1] && Double.isFinite(samples[point]))) {
                throw new BadInputException("the profile's time goes back at its point " + (point + 1));
            }
        }
        for (double[] values : setpoints.values()) {
            if (values.length != samples.length || !Arrays.stream(values).allMatch(Double::isFinite)) {
                throw new BadInputException("the profile has a gap: each point needs a number for each setpoint");
            }
        }
    }

    /** The samples until it holds its last value. */
    public double length() {
        return samples[samples.length - 1];
    }

    /** One of its {@link #setpoints} at a time. Allocates nothing. */
    public double at(double[] values, double sample) {
        if (sample >= length()) {
            return values[values.length - 1];
        }
        // With a time just after, the search lands behind every point of a step.
        int found = Arrays.binarySearch(samples, Math.nextUp(Math.max(0, sample)));
        int next = Math.max(1, found < 0 ? -found - 1 : found);
        double span = samples[next] - samples[next - 1];
        double share = span > 0 ? Math.max(0, sample - samples[next - 1]) / span : 1;
        return values[next - 1] + share * (values[next] - values[next - 1]);
    }
}
