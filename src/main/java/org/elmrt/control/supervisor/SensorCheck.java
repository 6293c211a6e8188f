package org.elmrt.control.supervisor;

import java.util.Arrays;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings.Range;
import org.elmrt.control.ControlState;
import org.elmrt.control.Diagnosis;
import org.elmrt.control.Reason;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.learn.Learner;
import org.elmrt.model.Channel;
import org.jspecify.annotations.Nullable;

/**
 * The first question of supervision: could the plant have moved so fast? A reading that it could not have reached is
 * refused. If the sensor stays with it, the reading is in doubt until the output answers a test. Frame by frame, in the
 * output's units.
 */
final class SensorCheck {
    /** A load may move the output this many times as fast as the actuator can. */
    private static final double LOAD_SPEED = 4;

    /** Two sound readings differ by less than this many deviations of the noise. A coarse sensor's step is 3.5. */
    private static final double NOISE_DEVIATIONS = 12;

    /** A jump that lasts longer is no glitch. */
    private static final int GLITCH_FRAMES = 5;

    /** Before this many readings, the sensor may be starting up, and a jump may be its first true value. */
    private static final int STARTING_FRAMES = 20;

    /** The model may misplace the output's rest by this share of its reach. */
    private static final double REST_ERROR = 0.1;

    // In widths of the plant's reach beyond that reach: where a first reading is in doubt, where a setpoint is
    // refused, and where a reading is no number of this sensor at all.
    private static final double USUAL_WIDTHS = 1;
    private static final double SETPOINT_WIDTHS = 3;
    private static final double POSSIBLE_WIDTHS = 1000;

    private final Range usual;
    private final Range setpoints;
    private final Range possible;
    /** Where a sound sensor may stand exactly still under the safe commands, as that of a blocked motor does at 0. */
    private final Range resting;

    private final double speed;
    private final double leastNoise;
    private final Repeats repeats = new Repeats();
    private final Diagnosis finding = new Diagnosis();
    private double variance;
    private double previous = Double.NaN;
    private double lastChange;
    private double sincePrevious;
    private double trusted = Double.NaN;
    private double sinceTrusted;
    private int soundFrames;
    private int jumpedFrames;
    private double beforeJump = Double.NaN;

    /** Whether the reading has changed since it last jumped, as a measurement does and a fault code does not. */
    private boolean varies;

    private Reason doubt = Reason.NONE;

    /**
     * Starts without a reading.
     *
     * @param rest where the output settles under the safe commands, or NaN
     * @param given the user's own range, which replaces those that follow from the model
     */
    SensorCheck(PlantModel model, LoopResponse loop, double rest, @Nullable Range given) {
        Range reach = reach(model, loop);
        usual = given == null ? widened(reach, USUAL_WIDTHS) : given;
        setpoints = given == null ? widened(reach, SETPOINT_WIDTHS) : given;
        possible = given == null ? widened(reach, POSSIBLE_WIDTHS) : given;
        resting = Double.isNaN(rest) ? usual : around(rest, model.output(), reach);
        speed = LOAD_SPEED
                * Arrays.stream(loop.paths)
                        .mapToDouble(path -> path.steepest() * path.limits.range())
                        .sum()
                / loop.stride;
        leastNoise = loop.noise;
    }

    /** The log's outputs, and those that the limits would hold. */
    private static Range reach(PlantModel model, LoopResponse loop) {
        Channel output = model.output();
        double least = output.center();
        double most = least;
        for (PathResponse path : loop.paths) {
            double gain = path.gain();
            double atLow =
                    gain * (path.limits.low() - model.command(path.command).center());
            double atHigh = atLow + gain * path.limits.range();
            least += Math.min(atLow, atHigh);
            most += Math.max(atLow, atHigh);
        }
        return new Range(Math.min(output.low(), least), Math.max(output.high(), most));
    }

    /** Beyond the log the model only extrapolates, so it may be off by that whole way too. */
    private static Range around(double rest, Channel logged, Range reach) {
        double error = REST_ERROR * (reach.high() - reach.low())
                + Math.abs(rest - CommandLimits.clamp(rest, logged.low(), logged.high()));
        return new Range(rest - error, rest + error);
    }

    private static Range widened(Range range, double widths) {
        double margin = widths * (range.high() - range.low());
        return new Range(range.low() - margin, range.high() + margin);
    }

    /** The values that may be a setpoint. */
    Range setpoints() {
        return setpoints;
    }

    /** The deviation of the readings' noise. */
    double noise() {
        return Math.max(leastNoise, Math.sqrt(variance));
    }

    /** {@code SAFE} for a reading that is refused, {@code WAITING} for one in doubt, else {@code MODEL}. */
    Diagnosis finding() {
        return finding;
    }

    /** Takes a frame's reading, and the model's prediction of it or NaN. */
    void check(double reading, double predicted) {
        skip(1);
        if (!Double.isFinite(reading)) {
            finding.set(ControlState.SAFE, Reason.NO_READING);
            return;
        }
        if (reading != possible.nearest(reading)) {
            finding.set(ControlState.SAFE, Reason.IMPLAUSIBLE, reading, possible.nearest(reading));
            return;
        }
        boolean jumped = !isWithinReach(reading, previous, sincePrevious)
                && (doubt != Reason.NONE || !isWithinReach(reading, predicted, 1));
        varies = !jumped && (varies || Math.abs(reading - previous) > 0);
        boolean frozen = repeats.isFrozen(reading, leastNoise);
        if (jumped || sincePrevious > 1) {
            judgeNewLevel(reading, jumped);
        } else {
            followNoise(reading - previous);
            jumpedFrames += jumpedFrames <= GLITCH_FRAMES ? 1 : 0;
        }
        boolean over =
                switch (doubt) {
                    case JUMP ->
                        isWithinReach(reading, trusted, 1)
                                || (soundFrames < STARTING_FRAMES
                                        && jumpedFrames > GLITCH_FRAMES
                                        && reading == usual.nearest(reading));
                    case UNUSUAL -> reading == usual.nearest(reading);
                    default -> true;
                };
        doubt = !over ? doubt : frozen ? Reason.FROZEN : Reason.NONE;
        previous = reading;
        sincePrevious = 0;
        conclude(reading);
    }

    private void judgeNewLevel(double reading, boolean jumped) {
        lastChange = 0;
        if (jumped) {
            boolean back = doubt != Reason.NONE && isWithinReach(reading, trusted, sinceTrusted);
            doubt = back ? Reason.NONE : Reason.JUMP;
            jumpedFrames = 1;
            beforeJump = previous;
        }
        if (doubt == Reason.NONE && reading != usual.nearest(reading) && !isWithinReach(reading, trusted, 1)) {
            doubt = Reason.UNUSUAL;
        }
    }

    private void conclude(double reading) {
        boolean lasts = doubt == Reason.UNUSUAL || (doubt == Reason.JUMP && jumpedFrames > GLITCH_FRAMES);
        if (lasts && !varies && resting.excludes(reading)) {
            finding.set(ControlState.SAFE, Reason.FAULT_CODE, reading, (resting.low() + resting.high()) / 2);
            return;
        }
        switch (doubt) {
            case JUMP ->
                finding.set(
                        jumpedFrames <= GLITCH_FRAMES ? ControlState.SAFE : ControlState.WAITING,
                        doubt,
                        reading,
                        Double.isNaN(trusted) ? beforeJump : trusted);
            case UNUSUAL -> finding.set(ControlState.WAITING, doubt, reading, usual.nearest(reading));
            case FROZEN ->
                finding.set(
                        resting.excludes(reading) ? ControlState.SAFE : ControlState.WAITING, doubt, reading, noise());
            default -> {
                finding.set(ControlState.MODEL, doubt);
                trusted = reading;
                sinceTrusted = 0;
                soundFrames = Math.min(soundFrames + 1, STARTING_FRAMES);
            }
        }
    }

    /** Notes frames that passed unseen; infinitely many where their number is unknown. */
    void skip(double frames) {
        sincePrevious += Double.isNaN(previous) ? Double.POSITIVE_INFINITY : frames;
        sinceTrusted += frames;
    }

    /** The output has answered a test, so its sensor is sound. */
    void trust() {
        doubt = Reason.NONE;
        conclude(previous);
    }

    private boolean isWithinReach(double reading, double from, double frames) {
        return frames == Double.POSITIVE_INFINITY
                || Math.abs(reading - from) <= speed * frames + NOISE_DEVIATIONS * noise();
    }

    /** White noise gives the second difference six times its variance. A move of the plant counts up to three deviations. */
    private void followNoise(double change) {
        double squared = Math.min(Math.pow(change - lastChange, 2) / 6, 9 * noise() * noise());
        variance += Learner.NOISE_RATE * (squared - variance);
        lastChange = change;
    }
}
