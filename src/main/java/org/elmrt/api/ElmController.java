package org.elmrt.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.Diagnosis;
import org.elmrt.control.PidGains;
import org.elmrt.control.Profile;
import org.elmrt.control.Reason;
import org.elmrt.control.plant.Controllable;
import org.elmrt.control.supervisor.Controller;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;
import org.elmrt.model.MissingNumbers;
import org.elmrt.store.ModelFile;
import org.jspecify.annotations.Nullable;

/**
 * The closed loop of {@code elmrt run} inside a Java program.
 *
 * <pre>{@code
 * ElmController controller = ElmController.load(file, ControlSettings.of(new CommandLimits(0, 100, 0)));
 * try {
 *     while (awaitNextSample()) {
 *         heater.set(controller.step(sensor.read(), setpoint));
 *     }
 * } finally {
 *     heater.set(controller.stop());
 * }
 * }</pre>
 *
 * <p>A plant with several commands or outputs takes the methods with arrays, which are in the order of {@link #commands} and
 * {@link #outputs}.
 *
 * <p>It has no clock: call {@link #step} once every sample period of the training log, and {@link #gap} when that
 * failed. Values are in the training file's units, and NaN is a missing value. Use an instance from one thread at a
 * time. A step allocates nothing once the JVM has compiled it.
 */
public final class ElmController {
    private static final double[] NONE = {};

    private final Estimator estimator;
    private final Controller controller;
    private final List<Channel> disturbances;
    private final MissingNumbers[] missing;
    private final double[] readings;
    private final double[] applied;

    /** Throws {@code BadInputException} unless the model was trained with {@code --command}. */
    public ElmController(Estimator estimator, ControlSettings settings) {
        this.estimator = estimator;
        missing = outputs().stream().map(MissingNumbers::new).toArray(MissingNumbers[]::new);
        readings = new double[missing.length];
        applied = new double[commands().size()];
        Arrays.fill(applied, Double.NaN);
        controller = new Controller(estimator, settings);
        disturbances = Controllable.disturbances(estimator.model().signals());
    }

    /** Opens a model or a checkpoint. Throws {@code BadInputException} if it is absent, damaged or has no command. */
    public static ElmController load(Path file, ControlSettings settings) {
        return new ElmController(ModelFile.read(file), settings);
    }

    public List<Channel> commands() {
        return estimator.model().signals().commandChannels();
    }

    public List<Channel> outputs() {
        return estimator.model().targets();
    }

    /** The model's inputs other than the commands, in the order that {@link #step} takes them. */
    public List<Channel> disturbances() {
        return disturbances;
    }

    /** The step for a model without measured disturbances. */
    public double step(double measured, double setpoint) {
        return step(measured, setpoint, NONE);
    }

    /**
     * Takes a sample, learns from it, and returns the command to apply now, which is always within the limits. A
     * missing setpoint keeps the last one.
     */
    public double step(double measured, double setpoint, double[] disturbanceValues) {
        requireOneLoop();
        controller.setpoints().offer(0, setpoint);
        readings[0] = measured;
        advance(disturbanceValues);
        return controller.command(0);
    }

    /** The same for any number of outputs and commands. Writes the commands to apply now. */
    public void step(double[] measured, double[] setpoints, double[] disturbanceValues, double[] commands) {
        Elm.requireLength("readings", measured, readings.length);
        Elm.requireLength("setpoints", setpoints, readings.length);
        Elm.requireLength("commands", commands, applied.length);
        for (int output = 0; output < readings.length; output++) {
            controller.setpoints().offer(output, setpoints[output]);
            readings[output] = measured[output];
        }
        advance(disturbanceValues);
        write(commands);
    }

    private void advance(double[] disturbanceValues) {
        Elm.requireLength("disturbances", disturbanceValues, disturbances.size());
        for (int output = 0; output < readings.length; output++) {
            readings[output] = missing[output].filter(readings[output]);
        }
        controller.observe(readings, applied, disturbanceValues);
        Arrays.fill(applied, Double.NaN);
        controller.act();
    }

    private void write(double[] commands) {
        for (int command = 0; command < applied.length; command++) {
            commands[command] = controller.command(command);
        }
    }

    private void requireOneLoop() {
        if (readings.length > 1 || applied.length > 1) {
            throw new IllegalArgumentException(
                    "this model has several commands or outputs: use the method with arrays");
        }
    }

    /** Follows a profile from the next step on, and ignores the steps' setpoints for its outputs. Allocates. */
    public void start(Profile profile) {
        controller.setpoints().start(profile);
    }

    /** Sets setpoints, but for NaN, until a step brings another than the step before. That ends a profile of those outputs. */
    public void setSetpoints(double... setpoints) {
        Elm.requireLength("setpoints", setpoints, readings.length);
        controller.setpoints().order(setpoints);
    }

    /** An output's setpoint in force, or NaN. */
    public double setpoint(int output) {
        return controller.setpoints().now(output);
    }

    /** Before a step: this acted since the last one, in place of the command returned. Shadow mode needs it. */
    public void applied(double command) {
        requireOneLoop();
        applied[0] = command;
    }

    public void applied(double[] commands) {
        Elm.requireLength("commands", commands, applied.length);
        System.arraycopy(commands, 0, applied, 0, applied.length);
    }

    /** Says that samples were missed, or an unknown number for 0. The history is rebuilt from those that follow. */
    public void gap(long samplesMissed) {
        controller.gap(samplesMissed);
    }

    /** Returns the safe command, to apply now. A later step starts again from it, without a bump. */
    public double stop() {
        requireOneLoop();
        double[] safe = new double[1];
        stop(safe);
        return safe[0];
    }

    /** Writes the safe commands. */
    public void stop(double[] commands) {
        Elm.requireLength("commands", commands, applied.length);
        controller.gap(0);
        controller.goSafe(Reason.STOPPED);
        write(commands);
    }

    /** The {@link ControlStatus} and {@code Status} flags of the last command. Zero means that all is well. */
    public int status() {
        return controller.status();
    }

    /** Who gave the last command, and why. The next step overwrites it. */
    public Diagnosis diagnosis() {
        return diagnosis(0);
    }

    public Diagnosis diagnosis(int command) {
        return controller.diagnosis(command);
    }

    /** The fallback PID's gains: those of the settings, or else those that follow from the model. */
    public PidGains pidGains() {
        return controller.pidGains(0);
    }

    /** The output that the model predicted for the last sample, or NaN while it had nothing to predict from. */
    public double estimate() {
        return estimate(0);
    }

    public double estimate(int output) {
        return controller.estimate(output);
    }

    /** The standard deviation of the measurement about that prediction. */
    public double deviation() {
        return deviation(0);
    }

    public double deviation(int output) {
        return controller.deviation(output);
    }

    /** The internal error behind {@code Status.MODEL_FAULT}, or null. After one, only the fallback PID drives. */
    public @Nullable RuntimeException failure() {
        return controller.failure();
    }

    /** Freezes or resumes learning. Frozen, the loop still removes steady offset. */
    public void setLearning(boolean on) {
        estimator.setLearning(on);
    }

    /** Replaces the file atomically with what has been learned. Allocates, and waits for the disk. */
    public void save(Path file) throws IOException {
        ModelFile.write(file, estimator);
    }
}
