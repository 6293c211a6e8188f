package org.elmrt.tune;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.elmrt.control.Actuator;
import org.elmrt.control.CommandLimits;
import org.elmrt.model.Limits;
import org.elmrt.offline.report.Digits;
import org.elmrt.recording.Guard;
import org.elmrt.recording.StepTest;
import org.jspecify.annotations.Nullable;

/** The commands of a tuning run, sample by sample, and the reasons for which it gives up. It reads no clock. */
final class TuneExperiment {
    /** So many readings in a row outside the bounds are no glitch. The commands are the safe ones from the first. */
    static final int OUTSIDE_READINGS = 3;

    /** A plant that was still cooling can show the wrong sign. By the next try it is nearer to rest. */
    private static final int RESTARTS = 2;

    /** A command that no setpoint needs holds each step for up to so many times its lateness. */
    private static final int SPARE_HOLD = 8;

    private final TuneSettings settings;
    private final List<Actuator> actuators;
    private final List<Relay> relays = new ArrayList<>();
    private final Map<Integer, StepTest> spares = new HashMap<>();
    private final double[] wanted;
    private final double[] spareCommand = new double[1];
    private final int[] outside;
    private final int[] missing;
    /** Null for a loop of its own, whose relay finds a loose sensor. */
    private final @Nullable SensorWatch sensors;

    private Pairing pairing;
    private @Nullable Margins margins;
    private int restarts;
    private @Nullable String objection;

    TuneExperiment(TuneSettings settings) {
        this.settings = settings;
        actuators = settings.actuators().values().stream().map(Actuator::new).toList();
        wanted = new double[actuators.size()];
        outside = new int[settings.outputs().size()];
        missing = new int[outside.length];
        sensors = actuators.size() > 1 || outside.length > 1 ? new SensorWatch(settings) : null;
        pairing = new Pairing(settings);
    }

    /** Takes each output's reading or NaN, and the commands that acted before. Returns whether they may be acted on. */
    boolean observe(double[] readings, double[] applied) {
        boolean sound = true;
        for (int i = 0; i < readings.length; i++) {
            sound &= isSound(i, readings[i]);
        }
        if (sound) {
            Margins near = margins == null ? new Margins(settings, readings) : margins;
            margins = near;
            watchSensors(readings, applied);
            follow(readings, applied, actuators.size() > 1 || near.hasActed());
            choose();
            near.restrain(readings, pairing, wanted);
        }
        return sound && objection == null;
    }

    private boolean isSound(int output, double reading) {
        Guard bounds = settings.outputs().get(output).bounds();
        missing[output] = Double.isNaN(reading) ? missing[output] + 1 : 0;
        if (missing[output] > settings.patience()) {
            object(output, "had no value in " + missing[output] + " frames; check --target and the sensor");
        } else if (bounds.excludes(reading)) {
            if (++outside[output] == OUTSIDE_READINGS) {
                object(
                        output,
                        "read " + spell(reading) + ", outside " + bounds.range()
                                + "; narrow --limits, or widen --stop-outside");
            }
        } else if (missing[output] == 0) {
            outside[output] = 0;
            return true;
        }
        return false;
    }

    private void watchSensors(double[] readings, double[] applied) {
        if (sensors == null) {
            return;
        }
        double lateness = IntStream.range(0, readings.length)
                .mapToDouble(pairing::lateness)
                .max()
                .orElseThrow();
        SensorWatch.Finding loose = sensors.observe(readings, applied, lateness);
        if (loose != null && !relays.isEmpty()) {
            object(
                    loose.output(),
                    "read " + spell(readings[loose.output()]) + " where the commands should have brought it to "
                            + Digits.of(loose.expected(), 3)
                            + "; check that the sensor sits in place and that the load is steady");
        }
    }

    /** A loop that is {@code hindered}, by other commands or by a margin, may miss an aim although all is well. */
    private void follow(double[] readings, double[] applied, boolean hindered) {
        if (relays.isEmpty()) {
            if (pairing.observe(readings)) {
                start(readings);
            }
            objection = objection == null ? pairing.objection() : objection;
            return;
        }
        for (Relay relay : List.copyOf(relays)) {
            Response pair = relay.pair();
            relay.observe(readings[pair.output()], applied[pair.command()]);
            if (!hindered && relay.contradictsSign() && restarts++ < RESTARTS) {
                pairing = new Pairing(settings);
                relays.clear();
            } else if ((relay.isUnanswered() || relay.isStuck()) && !(hindered && relay.giveWay())) {
                object(pair.output(), failure(relay, readings[pair.output()]));
            }
        }
    }

    private void start(double[] readings) {
        double slowest =
                pairing.pairs().stream().mapToDouble(Response::lateness).max().orElseThrow();
        pairing.pairs()
                .forEach(pair -> relays.add(
                        new Relay(settings, pair, readings[pair.output()], actuators.size() > 1 ? slowest : 0)));
        for (Response seen : pairing.responses()) {
            if (pairing.pairs().stream().noneMatch(pair -> pair.command() == seen.command())) {
                double safe = settings.limits(seen.command()).safe();
                CommandLimits proven =
                        new CommandLimits(Math.min(safe, seen.proven()), Math.max(safe, seen.proven()), safe);
                int hold = (int) Math.min(Limits.LAG, SPARE_HOLD * Math.max(slowest, seen.lateness()));
                spares.putIfAbsent(seen.command(), new StepTest(Map.of("", proven), hold, seen.command(), List.of()));
            }
        }
    }

    private void choose() {
        Arrays.setAll(wanted, pairing::command);
        relays.forEach(relay -> wanted[relay.pair().command()] = relay.command());
        spares.forEach((command, steps) -> {
            steps.next(spareCommand);
            wanted[command] = spareCommand[0];
        });
    }

    private String failure(Relay relay, double reading) {
        String held = "'" + settings.commands().get(relay.pair().command()) + "' at " + spell(relay.command());
        return "got no further than " + spell(reading)
                + (relay.isUnanswered()
                        ? " when the command rose, to " + held
                                + "; check that the sensor sits in place, that the actuator works and that the load is steady"
                        : " with " + held + ", and the setpoint is "
                                + spell(settings.outputs()
                                        .get(relay.pair().output())
                                        .setpoint())
                                + "; check that the sensor sits in place and that --limits can reach the setpoint, and start from rest");
    }

    static String spell(double value) {
        return Digits.of(value, 5);
    }

    private void object(int output, String finding) {
        objection = objection == null ? "'" + settings.targets().get(output) + "' " + finding : objection;
    }

    /** The next commands. */
    void drive(double[] commands) {
        Arrays.setAll(commands, j -> actuators.get(j).drive(wanted[j]));
    }

    void goSafe(double[] commands) {
        Arrays.setAll(commands, j -> actuators.get(j).goSafe());
    }

    /** A command in force. */
    double command(int command) {
        return actuators.get(command).command();
    }

    /** The fewest swings that a loop has made so far. */
    int swings() {
        return relays.stream().mapToInt(Relay::swings).min().orElse(0);
    }

    /** Whether every loop swings about its setpoint, or as near to it as it gets. */
    boolean hasArrived() {
        return !relays.isEmpty() && relays.stream().allMatch(Relay::hasArrived);
    }

    /** A line for each output that was kept from its setpoint. */
    List<String> shortfalls() {
        return relays.stream()
                .filter(Relay::isShort)
                .map(relay -> "'" + settings.targets().get(relay.pair().output()) + "' was tuned about "
                        + Digits.of(relay.centre(), 3)
                        + ": the limits, the other setpoints or a bound kept it from its own")
                .toList();
    }

    /** Why it cannot go on, or null. */
    @Nullable
    String objection() {
        return objection;
    }
}
