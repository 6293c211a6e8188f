package org.elmrt.wire;

import java.util.Arrays;

/** A reusable slot for one reply. A value that is not finite is left out of the message. */
public final class Reply {
    /** One per name in {@link Schema#estimates}, in the training file's units. */
    public final double[] estimates;

    /** The standard deviation of each estimate. */
    public final double[] deviations;

    /** The actuator's command in closed loop. */
    public double command;

    /** Sixteen flag bits: the learner's in the lower byte, the loop's and the controller's in the upper. */
    public int status;

    /** The number of the sample that this answers, or {@link Frame#ABSENT} when it goes out unprompted. */
    public int sequence;

    public Reply(Schema schema) {
        estimates = new double[schema.estimates().size()];
        deviations = new double[estimates.length];
        clear();
    }

    public void clear() {
        Arrays.fill(estimates, Double.NaN);
        Arrays.fill(deviations, Double.NaN);
        command = Double.NaN;
        status = 0;
        sequence = Frame.ABSENT;
    }
}
