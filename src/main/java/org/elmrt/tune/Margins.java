package org.elmrt.tune;

import java.util.Arrays;
import org.elmrt.control.CommandLimits;

/**
 * Keeps a command from driving another output than its own to a bound. While an output heads into its margin, the
 * commands that may be pushing it there go to their safe values. Afterwards they get less far from them, for a while.
 */
final class Margins {
    // A margin begins at this share of the way from the setpoint or the resting value to the bound. An output without a
    // setpoint may have to work nearer to its bound.
    private static final double BEYOND_SETPOINT = 0.5;
    private static final double BEYOND_REST = 0.8;
    private static final double HYSTERESIS = 0.1;

    // What a command keeps of its reach, and the factor by which that grows again in the output's lateness.
    private static final double KEPT = 0.7;
    private static final double REGAINED = 1.03;

    private final TuneSettings settings;
    private final Watch[] watches;
    private final double[] reach;
    private final double[] furthest;
    private final double[] regain;
    private final boolean[] barred;
    private final int longestHold;
    private boolean resting = true;
    private boolean hasActed;

    private final class Watch {
        final TuneSettings.Output output;
        final HoltFilter trend;
        double rest;
        double last;
        double beforeLast;

        /** 1 or -1 for the bound that it heads for, else 0. */
        int side;

        Watch(TuneSettings.Output output, double reading) {
            this.output = output;
            trend = new HoltFilter(reading);
            last = reading;
            beforeLast = reading;
        }

        void observe(double reading, double lateness) {
            // The median of three passes over a false reading.
            double believed = CommandLimits.clamp(reading, Math.min(last, beforeLast), Math.max(last, beforeLast));
            trend.observe(believed, lateness);
            beforeLast = last;
            last = reading;
            rest = resting ? believed : rest;
            double centre = output.hasSetpoint() ? output.setpoint() : rest;
            double top = Math.max(rest, centre);
            double bottom = Math.min(rest, centre);
            double coming = trend.ahead(lateness + longestHold);
            double share = (output.hasSetpoint() ? BEYOND_SETPOINT : BEYOND_REST) - Math.abs(side) * HYSTERESIS;
            side = coming > top + share * (output.bounds().high() - top)
                    ? 1
                    : coming < bottom + share * (output.bounds().low() - bottom) ? -1 : 0;
        }
    }

    Margins(TuneSettings settings, double[] readings) {
        this.settings = settings;
        int commands = settings.actuators().size();
        watches = new Watch[readings.length];
        Arrays.setAll(watches, i -> new Watch(settings.outputs().get(i), readings[i]));
        reach = new double[commands];
        Arrays.fill(reach, Double.POSITIVE_INFINITY);
        furthest = new double[commands];
        regain = new double[commands];
        Arrays.fill(regain, 1);
        barred = new boolean[commands];
        longestHold = settings.actuators().values().stream()
                .mapToInt(CommandLimits::minHold)
                .max()
                .orElse(1);
    }

    /** Takes the readings, and changes the wanted commands into those that they allow. */
    void restrain(double[] readings, Pairing pairing, double[] commands) {
        for (int i = 0; i < watches.length; i++) {
            watches[i].observe(readings[i], pairing.lateness(i));
        }
        for (int j = 0; j < commands.length; j++) {
            CommandLimits limits = settings.limits(j);
            double way = commands[j] - limits.safe();
            int endangered = endangered(pairing, j, way);
            if (endangered >= 0 && !barred[j] && furthest[j] > 0 && !limits.isStepped()) {
                reach[j] = KEPT * furthest[j];
                regain[j] = Math.pow(REGAINED, 1 / pairing.lateness(endangered));
            }
            barred[j] = endangered >= 0;
            hasActed |= barred[j];
            resting &= way == 0;
            reach[j] *= barred[j] ? 1 : regain[j];
            commands[j] = barred[j]
                    ? limits.safe()
                    : CommandLimits.clamp(commands[j], limits.safe() - reach[j], limits.safe() + reach[j]);
            furthest[j] = Math.min(reach[j], Math.max(furthest[j], Math.abs(commands[j] - limits.safe())));
        }
    }

    /** An output that a command this far from its safe value may be pushing into its margin, or -1. */
    private int endangered(Pairing pairing, int command, double way) {
        for (int i = 0; i < watches.length; i++) {
            if (watches[i].side != 0 && way != 0 && !pairing.follows(command, i)) {
                Response known = pairing.response(command, i);
                if (known == null || known.sign() * way * watches[i].side > 0) {
                    return i;
                }
            }
        }
        return -1;
    }

    /** Whether a command was ever held back. */
    boolean hasActed() {
        return hasActed;
    }
}
