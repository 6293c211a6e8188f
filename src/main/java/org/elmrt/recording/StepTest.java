package org.elmrt.recording;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.elmrt.control.Actuator;
import org.elmrt.control.CommandLimits;
import org.elmrt.model.Limits;
import org.elmrt.wire.Decimal;
import org.jspecify.annotations.Nullable;

/** Commands that excite a plant for training: each actuator takes random levels for random times, apart from the others. */
public final class StepTest {
    private final List<String> names;
    private final List<Actuator> actuators;
    private final int longestHold;
    private final List<Guard> guards;
    private final Random random;
    private final double[] levels;
    private final int[] holdsLeft;
    private final Set<String> guardsNamed = new HashSet<>();

    /** Holds last from 1 to {@code longestHold} samples, and longer by as much as an actuator's least hold asks. */
    public StepTest(Map<String, CommandLimits> limits, int longestHold, long seed, List<Guard> guards) {
        names = List.copyOf(limits.keySet());
        actuators = limits.values().stream().map(Actuator::new).toList();
        this.longestHold = Limits.require("the longest hold", longestHold, 1, Limits.LAG);
        this.guards = List.copyOf(guards);
        random = new Random(seed);
        levels = new double[names.size()];
        holdsLeft = new int[names.size()];
    }

    /** The names of the commands, in their order. */
    List<String> names() {
        return names;
    }

    /** The commands in force. */
    Map<String, Double> commands() {
        Map<String, Double> all = new LinkedHashMap<>();
        for (int i = 0; i < levels.length; i++) {
            all.put(names.get(i), actuators.get(i).command());
        }
        return all;
    }

    /** The commands for the next period. */
    public void next(double[] commands) {
        for (int i = 0; i < levels.length; i++) {
            CommandLimits limits = actuators.get(i).limits();
            if (holdsLeft[i] == 0) {
                levels[i] = limits.isStepped()
                        ? limits.levels().get(random.nextInt(limits.levels().size()))
                        : limits.low() + limits.range() * random.nextDouble();
                holdsLeft[i] = limits.minHold() + random.nextInt(longestHold);
            }
            holdsLeft[i]--;
            commands[i] = actuators.get(i).drive(levels[i]);
        }
    }

    void goSafe(double[] commands) {
        for (int i = 0; i < levels.length; i++) {
            commands[i] = actuators.get(i).goSafe();
        }
    }

    /** Whether a sample shows every guarded measurement. Nothing is driven blind. */
    boolean canSee(Map<String, String> sample) {
        return guards.stream().allMatch(guard -> Double.isFinite(measurement(sample, guard)));
    }

    /** Why this sample ends the test, or null. */
    @Nullable
    String objection(Map<String, String> sample) {
        for (Guard guard : guards) {
            if (sample.containsKey(guard.column())) {
                guardsNamed.add(guard.column());
            } else if (!guardsNamed.contains(guard.column())) {
                return "the board sends " + sample.keySet() + " and no " + guard.column();
            }
            double value = measurement(sample, guard);
            if (Double.isFinite(value) && guard.excludes(value)) {
                return guard.column() + " reached " + Decimal.spell(value) + ", outside " + guard.range();
            }
        }
        return null;
    }

    private static double measurement(Map<String, String> sample, Guard guard) {
        return Reading.number(sample.getOrDefault(guard.column(), ""));
    }
}
