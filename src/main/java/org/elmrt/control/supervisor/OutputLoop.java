package org.elmrt.control.supervisor;

import java.util.Arrays;
import java.util.List;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.ControlSettings.Range;
import org.elmrt.control.ControlState;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.Diagnosis;
import org.elmrt.control.Reason;
import org.elmrt.control.Setpoints;
import org.elmrt.control.planner.AdaptivePlanner;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.learn.Status;
import org.elmrt.model.Channel;

/** All that the controller does for one output but plan: it checks the sensor, tracks and learns, and supervises. */
final class OutputLoop {
    final PlantModel model;
    final LoopResponse response;
    final PlantTracker tracker;
    final SensorCheck sensor;
    final Supervisor supervisor;
    final Range keep;
    final KeptRange kept;
    final Residual residual;
    /** Who may drive the commands that move it, and why. */
    final Diagnosis diagnosis = new Diagnosis();

    private final int index;
    private final boolean shadow;

    private final Runaway runaway;
    private final SoundWeights soundWeights;
    private double measured = Double.NaN;
    /** The last reading if the sensor's check objects to it, else NaN. */
    private double suspect = Double.NaN;

    /** {@code frozen} is a copy of the model that nothing teaches. */
    OutputLoop(
            int index,
            PlantModel model,
            PlantModel frozen,
            List<CommandLimits> limits,
            ControlSettings settings,
            Situation situation,
            List<Channel> all) {
        this.index = index;
        this.model = model;
        shadow = settings.shadow();
        keep = ControlSettings.byChannel(settings.keep(), all).get(index).orElse(Range.ALL);
        response = new LoopResponse(model, limits);
        residual = new Residual(frozen, response, limits);
        kept = new KeptRange(keep, residual, (int) response.rise);
        runaway = new Runaway(response, residual);
        sensor = new SensorCheck(
                model,
                response,
                residual.rest(),
                ControlSettings.byChannel(settings.plausible(), all).get(index).orElse(null));
        supervisor = new Supervisor(response, sensor, keep, kept, residual, runaway, situation, settings.smoothness());
        tracker = new PlantTracker(model, response.main.response);
        soundWeights = new SoundWeights(model.learner(), (long) response.window * response.stride);
    }

    /** What the planner needs of it. */
    AdaptivePlanner.Output toPlan() {
        return new AdaptivePlanner.Output(
                model,
                tracker.plant(),
                Arrays.stream(response.paths).map(path -> path.response).toList(),
                keep,
                residual.frozen,
                residual.plant);
    }

    boolean isKept() {
        return keep.isLimited();
    }

    /** The last reading, or NaN if it was refused. */
    double measured() {
        return measured;
    }

    /** What a new start must assume. It would take a reading for sound that this run has just seen jump. */
    double slip() {
        double jumped = kept.slipBehind(suspect);
        return Math.abs(jumped) > Math.abs(kept.slip()) ? jumped : kept.slip();
    }

    /** Where its inputs should have brought it, whatever the sensor says. One that integrates has only its reading. */
    double expected() {
        return Double.isNaN(residual.rest()) ? measured : residual.expected();
    }

    /**
     * How far a test may move it up or down. A limit that is already passed sets no bound. A reading in doubt may be right or not,
     * so the model's value must keep its limit too.
     */
    double room(boolean up) {
        double ofReading = Double.isNaN(measured) || keep.excludes(measured)
                ? Double.POSITIVE_INFINITY
                : up ? keep.high() - measured : measured - keep.low();
        double ofModel = up ? kept.modelHigh() - residual.expected() : residual.expected() - kept.modelLow();
        return kept.isInDoubt() ? Math.min(ofReading, Math.max(0, ofModel)) : ofReading;
    }

    /** Checks a reading against the model's prediction or NaN, and supervises. Returns status flags. */
    int supervise(double reading, double predicted, double setpoint, boolean givenUp) {
        Reason found = sensor.finding().reason();
        sensor.check(reading, predicted);
        if (shadow
                && sensor.finding().state() == ControlState.WAITING
                && sensor.finding().reason() != Reason.FROZEN) {
            // A shadow can test nothing, and harms nothing.
            sensor.trust();
        }
        measured = sensor.finding().state() == ControlState.SAFE ? Double.NaN : reading;
        suspect = sensor.finding().state() == ControlState.MODEL ? Double.NaN : reading;
        if (!shadow) {
            if (found != Reason.FROZEN && sensor.finding().reason() == Reason.FROZEN) {
                soundWeights.restoreRecent();
            }
            runFree(measured);
            Reason before = supervisor.diagnosis().reason();
            boolean doubted = kept.isInDoubt();
            supervisor.observe(measured, setpoint, Double.isNaN(setpoint) && !isKept(), givenUp);
            keepSoundWeights(before, supervisor.diagnosis().reason(), setpoint);
            if (!doubted && kept.isInDoubt()) {
                // A checkpoint would else hand the start of a slip on to the next run, as the truth.
                soundWeights.restoreFirst();
            }
        }
        return (Double.isNaN(measured) && Double.isFinite(reading) ? Status.REFERENCE_REJECTED : 0)
                | (keep.excludes(measured) ? ControlStatus.LIMIT_EXCEEDED : 0);
    }

    private void runFree(double reading) {
        if (residual.isRunning()) {
            residual.observe(tracker.inputs(), reading);
        } else {
            residual.start(tracker.inputs(), reading, kept.farthest(reading, sensor.noise()));
        }
    }

    private void keepSoundWeights(Reason before, Reason after, double setpoint) {
        if (after != before && after == Reason.MODEL_WRONG) {
            soundWeights.restoreFirst();
        } else if (after == Reason.NONE && Math.abs(setpoint - measured) < 2 * sensor.noise()) {
            soundWeights.confirm();
        }
    }

    /** Drops what it has learned lately, if this command moves it: the actuator may be at fault. */
    void unlearnIfMovedBy(int command) {
        if (response.isMovedBy(command)) {
            soundWeights.restoreRecent();
        }
    }

    /** Corrects the tracker by the reading last supervised. Returns status flags. */
    int track(double setpoint, boolean mayLearn) {
        ControlState state = supervisor.diagnosis().state();
        boolean sound = sensor.finding().state() == ControlState.MODEL
                && state != ControlState.WAITING
                && state != ControlState.PULSING;
        boolean wasRunning = tracker.isRunning();
        int flags = tracker.correct(
                sound ? measured : Double.NaN, setpoint, mayLearn && !kept.isInDoubt() && !runaway.isFound());
        if (tracker.wasDisturbed()) {
            supervisor.expectMove();
        }
        if (wasRunning && !tracker.isRunning() && Double.isNaN(measured)) {
            supervisor.interrupt();
        }
        model.share().publish();
        return flags;
    }

    /** Sets the {@link #diagnosis}. Its {@code PID} stands for whatever drives when the model is in doubt. */
    void decide(Setpoints setpoints, boolean modelFailed) {
        supervisor.noteCommand();
        double asked = setpoints.asked(index);
        if (sensor.finding().state() == ControlState.SAFE
                || (shadow && sensor.finding().state() != ControlState.MODEL)) {
            diagnosis.copyFrom(sensor.finding());
        } else if (!Double.isNaN(asked) && Double.isNaN(setpoints.now(index))) {
            diagnosis.set(ControlState.SAFE, Reason.BAD_SETPOINT, asked, setpoints.nearest(index));
        } else if (setpoints.isAbandoned(index)) {
            diagnosis.set(ControlState.SAFE, Reason.PROFILE_BROKEN_OFF);
        } else if (Double.isNaN(asked) && !isKept()) {
            diagnosis.set(ControlState.SAFE, Reason.NO_SETPOINT);
        } else if (runaway.isFound()) {
            diagnosis.set(ControlState.SAFE, Reason.RUNAWAY, measured, residual.expected());
        } else if (supervisor.diagnosis().state() != ControlState.MODEL) {
            diagnosis.copyFrom(supervisor.diagnosis());
        } else if (modelFailed || tracker.lacksDisturbance()) {
            diagnosis.set(ControlState.PID, modelFailed ? Reason.MODEL_FAULT : Reason.NO_DISTURBANCE);
        } else if (kept.staysHeldBack()) {
            diagnosis.set(ControlState.MODEL, Reason.DEPARTED, measured, residual.expected());
        } else {
            diagnosis.set(ControlState.MODEL, Reason.NONE);
        }
        diagnosis.setOutput(index);
    }

    /** What its diagnosis means for one of the commands that move it. During a pulse the others stay safe. */
    ControlState stateOf(int command) {
        return diagnosis.state() == ControlState.PULSING && supervisor.tested() != command
                ? ControlState.WAITING
                : diagnosis.state();
    }

    /** Notes that samples passed unseen, or an unknown number for 0. */
    void gap(long samples) {
        sensor.skip(samples == 0 ? Double.POSITIVE_INFINITY : samples);
        if (samples == 0 || samples > (long) response.main.testWindow * response.stride) {
            supervisor.interrupt();
            residual.restart();
        } else {
            for (long frame = 0; frame < samples; frame++) {
                runFree(Double.NaN);
            }
        }
    }
}
