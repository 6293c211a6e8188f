package org.elmrt.control;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.elmrt.control.ControlSettings.Range;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.jspecify.annotations.Nullable;

/**
 * The setpoint of each output, now and ahead. A running profile outranks the board's setpoints. An order ends the profile,
 * and stands until the board asks for another value than before. One thread; no allocation but at a profile's start.
 */
public final class Setpoints {
    private static final double[] NONE = {};
    /** A profile resumes only where each output is within this share of its span from its setpoint. */
    private static final double NEAR = 0.1;

    private final List<Channel> outputs;
    private final Range[] plausible;
    private final double[] values;
    private final double[] offered;
    private final double[][] courses;
    private @Nullable Profile profile;
    private @Nullable Profile lastStarted;
    private double position;
    private boolean begun;
    /** Whether the readings have yet to show that a resumed profile may go on. */
    private boolean resuming;
    /** The outputs that a broken-off profile has left without a setpoint. */
    private final boolean[] abandoned;

    /** With the range that a setpoint of each output may lie in. */
    public Setpoints(List<Channel> outputs, List<Range> plausible) {
        this.outputs = outputs;
        this.plausible = plausible.toArray(Range[]::new);
        values = new double[outputs.size()];
        Arrays.fill(values, Double.NaN);
        offered = values.clone();
        courses = new double[values.length][0];
        abandoned = new boolean[values.length];
    }

    /** Takes what the board asks for. A value that is not finite keeps the last. */
    public void offer(int output, double value) {
        if (Double.isFinite(value) && value != offered[output]) {
            offered[output] = value;
            values[output] = courses[output].length > 0 ? values[output] : value;
        }
    }

    /** Takes a user's order, with NaN for an output that it leaves alone. A profile's other outputs stay where it had brought them. */
    public void order(double[] ordered) {
        for (int output = 0; output < values.length; output++) {
            if (!Double.isNaN(ordered[output])) {
                requirePlausible(output, ordered[output], "the setpoint ");
            }
        }
        for (int output = 0; output < values.length; output++) {
            if (!Double.isNaN(ordered[output])) {
                if (courses[output].length > 0) {
                    profile = null;
                    Arrays.fill(courses, NONE);
                }
                values[output] = ordered[output];
            }
        }
    }

    /** Follows a profile from the next sample on. */
    public void start(Profile next) {
        List<Optional<double[]>> columns = ControlSettings.byChannel(next.setpoints(), outputs);
        for (int output = 0; output < values.length; output++) {
            for (double value : columns.get(output).orElse(NONE)) {
                requirePlausible(output, value, "the profile's ");
            }
        }
        Arrays.setAll(courses, output -> columns.get(output).orElse(NONE));
        profile = next;
        lastStarted = next;
        position = 0;
        begun = false;
        resuming = false;
        follow();
    }

    /** Takes the profile up where an earlier run left it. It must then be {@link #confirm confirmed}, at its end too. */
    public void resume(double samples) {
        position = samples;
        resuming = samples > 0;
        follow();
    }

    /** Takes each output's reading or NaN. A plant that has left a resumed profile, as a kiln that has cooled, is not driven back to it. */
    public void confirm(double[] readings) {
        boolean read = true;
        for (int output = 0; resuming && output < values.length; output++) {
            read &= courses[output].length == 0 || Double.isFinite(readings[output]);
            double span = span(courses[output]);
            if (span > 0 && Math.abs(readings[output] - values[output]) > NEAR * span) {
                abandon();
            }
        }
        resuming &= !read;
    }

    private static double span(double[] course) {
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (double value : course) {
            least = Math.min(least, value);
            most = Math.max(most, value);
        }
        return most - least;
    }

    /** Ends the profile, and leaves its outputs without a setpoint. */
    public void abandon() {
        for (int output = 0; output < values.length; output++) {
            abandoned[output] = courses[output].length > 0;
            values[output] = abandoned[output] ? Double.NaN : values[output];
        }
        profile = null;
        resuming = false;
        Arrays.fill(courses, NONE);
    }

    /** Whether that is why an output has none. */
    public boolean isAbandoned(int output) {
        return abandoned[output] && Double.isNaN(values[output]);
    }

    /** Starts the last profile again. */
    public void restart() {
        if (lastStarted == null) {
            throw new BadInputException("there has been no profile yet; name its file");
        }
        start(lastStarted);
    }

    private void requirePlausible(int output, double value, String what) {
        if (!Double.isFinite(value) || plausible[output].excludes(value)) {
            throw new BadInputException(what + value + " lies outside the plausible range of '"
                    + outputs.get(output).name() + "'");
        }
    }

    /** Moves a profile on to a sample that lies this many after the last. */
    public void advance(long samples) {
        position += begun ? samples : 0;
        begun = true;
        follow();
    }

    private void follow() {
        for (int output = 0; profile != null && output < values.length; output++) {
            values[output] = ahead(output, 0);
        }
    }

    /** The profile in force, if any. */
    public @Nullable Profile profile() {
        return profile;
    }

    /** The samples since its start. */
    public double position() {
        return position;
    }

    /** Whether a profile has yet to reach its last value. */
    public boolean isMoving() {
        return profile != null && position < profile.length();
    }

    /** What was asked for last, plausible or not; NaN if nothing was. */
    public double asked(int output) {
        return values[output];
    }

    /** The setpoint in force, or NaN. One that no sound sensor could read leaves none: it would hold a command at a limit. */
    public double now(int output) {
        return plausible[output].excludes(values[output]) ? Double.NaN : values[output];
    }

    /** The setpoint this many samples from now, as far as it is known. */
    public double ahead(int output, double samples) {
        return profile == null || courses[output].length == 0
                ? now(output)
                : profile.at(courses[output], position + samples);
    }

    /** The plausible setpoint that is nearest to the one asked for. */
    public double nearest(int output) {
        return plausible[output].nearest(values[output]);
    }

    /** Goes on from those of another model with the same outputs. */
    public void takeOver(Setpoints previous) {
        System.arraycopy(previous.values, 0, values, 0, values.length);
        System.arraycopy(previous.offered, 0, offered, 0, values.length);
        System.arraycopy(previous.courses, 0, courses, 0, values.length);
        profile = previous.profile;
        lastStarted = previous.lastStarted;
        position = previous.position;
        begun = previous.begun;
        resuming = previous.resuming;
        System.arraycopy(previous.abandoned, 0, abandoned, 0, values.length);
    }
}
