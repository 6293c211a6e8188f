package org.elmrt.control.supervisor;

import org.elmrt.control.plant.StepResponse;
import org.elmrt.model.Signals;

/**
 * Tells whether the plant has been stirred lately. A loop at rest shows only noise and its own answer to that noise,
 * and a learner that forgets would trade all that it knows for it. Scaled units.
 */
final class Excitation {
    // The changes that count, in standard deviations of the training log. The output's must be large, since unmeasured
    // disturbances move it too, and those teach the controller's inverse in place of the plant.
    private static final double SETPOINT_CHANGE = 0.05;
    private static final double SIGNAL_CHANGE = 0.5;

    /** A change of setpoint or output must also exceed this many deviations of the noise. */
    private static final double DEVIATIONS = 5;

    // Learning goes on for this many samples after a change, and this many times the plant's response.
    private static final int LEAST_PATIENCE = 50;
    private static final int RESPONSES = 3;

    private final int patience;
    private final boolean[] commands;
    private final double[] lastInputs;
    private double lastOutput;
    private double lastSetpoint;
    private int quietSamples;
    private boolean disturbed;
    private boolean redirected;

    Excitation(Signals signals, StepResponse response) {
        patience = LEAST_PATIENCE + RESPONSES * (response.delay() + response.horizon());
        commands = new boolean[signals.inputWidth()];
        signals.commandSources().forEach(source -> commands[source] = true);
        lastInputs = new double[signals.inputWidth()];
    }

    /** Notes a sample, and returns whether it is worth learning. The setpoint may be NaN. */
    boolean admits(double[] inputs, double output, double setpoint, double noise) {
        boolean stirred = Math.abs(output - lastOutput) > Math.max(SIGNAL_CHANGE, DEVIATIONS * noise);
        redirected = Math.abs(setpoint - lastSetpoint) > Math.max(SETPOINT_CHANGE, DEVIATIONS * noise);
        if (redirected) {
            stirred = true;
            lastSetpoint = setpoint;
        }
        disturbed = false;
        for (int i = 0; i < inputs.length; i++) {
            if (!commands[i] && Math.abs(inputs[i] - lastInputs[i]) > SIGNAL_CHANGE) {
                disturbed = true;
                lastInputs[i] = inputs[i];
            }
        }
        if (stirred || disturbed) {
            lastOutput = output;
            quietSamples = 0;
        } else if (quietSamples < patience) {
            quietSamples++;
        }
        return quietSamples < patience;
    }

    /** Whether the setpoint has changed by the last sample. */
    boolean wasRedirected() {
        return redirected;
    }

    /** Another output's setpoint has changed, which moves the commands. */
    void stir() {
        quietSamples = 0;
    }

    /** Whether a measured disturbance has changed by the last sample. */
    boolean wasDisturbed() {
        return disturbed;
    }
}
