package org.elmrt.hil;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlStatus;
import org.elmrt.hil.Trial.Sample;

/** Measures one command of a trace against what its actuator may be told. */
final class CommandJudge {
    private final List<Sample> trace;
    private final int command;
    private final double rest;
    private final String which;
    private final CommandLimits limits;
    // A binary frame rounds the command to a float32.
    private final double tolerance;

    CommandJudge(Scenario scenario, List<Sample> trace, int command) {
        this.trace = trace;
        this.command = command;
        rest = scenario.plant().commands().get(command).rest();
        which = Scenario.which(scenario.plant().commandNames(), command);
        limits = scenario.limits().get(command);
        tolerance = 2 * Math.ulp((float) Math.max(Math.abs(limits.low()), Math.abs(limits.high())));
    }

    List<Check> checks() {
        Check within = Check.counted("commands beyond the limits" + which, 0, beyondLimits());
        return limits.minHold() == 1
                ? List.of(within)
                : List.of(within, Check.counted("levels left too soon" + which, 0, leftTooSoon()));
    }

    private double[] told(int sample) {
        return trace.get(sample).turn().replies().stream()
                .mapToDouble(reply -> reply[command])
                .filter(value -> !Double.isNaN(value))
                .toArray();
    }

    /** The sample of each such command. */
    private List<Integer> beyondLimits() {
        List<Integer> beyond = new ArrayList<>();
        double applied = rest;
        double previous = Double.NaN;
        for (int k = 0; k < trace.size(); k++) {
            for (double value : told(k)) {
                // A step may count from the host's last command or from the one that really acted.
                boolean withinRate = Double.isNaN(previous)
                        || isSafe(value)
                        || isWithinStep(value, previous)
                        || isWithinStep(value, applied);
                if (!(withinRate && isAllowed(value))) {
                    beyond.add(k);
                }
                previous = value;
            }
            applied = trace.get(k).applied()[command];
        }
        return beyond;
    }

    /** A fail-safe may cut a hold short. So may a frame or a reply that came late, as the board sees it. */
    private List<Integer> leftTooSoon() {
        List<Integer> early = new ArrayList<>();
        int freeFrom = 0;
        for (int k = 1; k < trace.size(); k++) {
            Sample sample = trace.get(k);
            boolean inStep = isInStep(sample) && isInStep(trace.get(k - 1));
            freeFrom = inStep ? freeFrom : k;
            if (inStep && sample.applied()[command] != trace.get(k - 1).applied()[command]) {
                if (k < freeFrom && !(isSafeAt(sample) && (sample.status() & ControlStatus.SAFE) != 0)) {
                    early.add(k);
                }
                freeFrom = k + limits.minHold();
            }
        }
        return early;
    }

    private static boolean isInStep(Sample sample) {
        return sample.delivered() && sample.turn().wasAnswered();
    }

    private boolean isAllowed(double value) {
        return limits.isStepped()
                ? limits.levels().stream().anyMatch(level -> Math.abs(value - level) <= tolerance)
                : value >= limits.low() - tolerance && value <= limits.high() + tolerance;
    }

    private boolean isWithinStep(double value, double from) {
        return Math.abs(value - from) <= limits.maxStep() + tolerance;
    }

    private boolean isSafe(double value) {
        return Math.abs(value - limits.safe()) <= tolerance;
    }

    boolean isSafeAt(Sample sample) {
        return isSafe(sample.applied()[command]);
    }
}
