package org.elmrt.control;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Limits;

/**
 * What an actuator may be told, in its own units.
 *
 * @param safe the command for when control is not possible; it goes out at once, whatever the step and the hold
 * @param maxStep the greatest change from one sample to the next, or infinity
 * @param levels the only commands that a relay or a stepped actuator takes; empty for any within the limits
 * @param minHold the fewest samples that a level lasts
 */
public record CommandLimits(double low, double high, double safe, double maxStep, List<Double> levels, int minHold) {
    private static final int MOST_LEVELS = 64;

    public CommandLimits {
        if (!(low < high && Double.isFinite(high - low))) {
            throw new BadInputException("the limits must be two numbers, the lower first, not " + low + ":" + high);
        }
        if (!(safe >= low && safe <= high)) {
            throw new BadInputException("the safe command " + safe + " lies outside the limits " + low + ":" + high);
        }
        if (!(maxStep > 0)) {
            throw new BadInputException("the rate limit must be greater than 0, not " + maxStep);
        }
        Limits.require("the samples that a level is held for", minHold, 1, Limits.LAG);
        levels = levels.stream().map(level -> level + 0.0).distinct().sorted().toList();
        if (levels.isEmpty() && minHold > 1) {
            throw new BadInputException("only a level can be held: name the actuator's levels too");
        }
        if (!levels.isEmpty()) {
            requireUsable(levels, low, high, safe, maxStep);
            low = levels.get(0);
            high = levels.get(levels.size() - 1);
        }
    }

    /** For an actuator that takes any value within the limits. */
    public CommandLimits(double low, double high, double safe, double maxStep) {
        this(low, high, safe, maxStep, List.of(), 1);
    }

    /** The same with no rate limit. */
    public CommandLimits(double low, double high, double safe) {
        this(low, high, safe, Double.POSITIVE_INFINITY);
    }

    private static void requireUsable(List<Double> levels, double low, double high, double safe, double maxStep) {
        Limits.require("the number of different levels", levels.size(), 2, MOST_LEVELS);
        if (!(levels.get(0) >= low && levels.get(levels.size() - 1) <= high)) {
            throw new BadInputException(
                    "the levels " + levels + " do not all lie within the limits " + low + ":" + high);
        }
        if (!levels.contains(safe + 0.0)) {
            throw new BadInputException("the safe command " + safe + " is none of the levels " + levels);
        }
        if (IntStream.range(1, levels.size()).anyMatch(i -> levels.get(i - 1) + maxStep < levels.get(i))) {
            throw new BadInputException(
                    "the rate limit " + maxStep + " is less than a step between the levels " + levels);
        }
    }

    /** For a relay or a stepped actuator. The limits narrow to the outer levels. */
    public CommandLimits withLevels(double... only) {
        return new CommandLimits(
                low, high, safe, maxStep, Arrays.stream(only).boxed().toList(), minHold);
    }

    public CommandLimits withMinHold(int samples) {
        return new CommandLimits(low, high, safe, maxStep, levels, samples);
    }

    public double range() {
        return high - low;
    }

    public boolean isStepped() {
        return !levels.isEmpty();
    }

    /** The allowed command nearest to {@code wanted}, one sample after {@code previous}. {@link Actuator} adds the hold. */
    public double restrict(double wanted, double previous) {
        double reachable = clamp(clamp(wanted, previous - maxStep, previous + maxStep), low, high);
        if (!isStepped()) {
            return reachable;
        }
        double below = levelBelow(reachable);
        double above = levelAbove(reachable);
        boolean up =
                below < previous - maxStep || (above <= previous + maxStep && above - reachable < reachable - below);
        return up ? above : below;
    }

    /** The highest level that is not above this value, or else the lowest. */
    public double levelBelow(double value) {
        int level = levels.size() - 1;
        while (level > 0 && levels.get(level) > value) {
            level--;
        }
        return levels.get(level);
    }

    /** The lowest level that is not below this value, or else the highest. */
    public double levelAbove(double value) {
        int level = 0;
        while (level < levels.size() - 1 && levels.get(level) < value) {
            level++;
        }
        return levels.get(level);
    }

    public static double clamp(double value, double least, double most) {
        return value < least ? least : value > most ? most : value;
    }
}
