package org.elmrt.control.planner;

import java.util.Arrays;
import org.elmrt.control.CommandLimits;
import org.elmrt.kernel.Kernels;

/**
 * The quadratic programme of a plan: the levels x that minimise ½ sᵀH s + gᵀs plus the {@link SoftLimits}' penalty, where s
 * is their step from an origin. Each lies between two bounds, and within a given reach of the level before it.
 *
 * <p>A primal active-set method, so every iterate is feasible and it may stop after a fixed number of them. Active reaches
 * tie neighbours into a chain that moves as one, and an active bound pins its chain. So the system to solve has one unknown
 * for each free chain, and the multipliers are running sums of the gradient.
 */
final class MoveProgram {
    /** Far more than random problems need, whatever their start. */
    private static final int ITERATIONS_PER_LEVEL = 6;

    private static final double TOUCHING = 1e-10;

    /** H by rows, of which the lower triangle is read. It must be positive definite. */
    final double[] curvature;

    final double[] gradient;
    final double[] low;
    final double[] high;
    /** How far each level may lie from the one before it. Infinite at a command's first level. */
    final double[] reach;

    final SoftLimits soft;

    private final int size;
    // By level: -1 or 1 where its bound, or its reach, is active on that side.
    private final int[] pins;
    private final int[] ties;
    // By level: its chain among the free ones.
    private final int[] chains;
    private final double[] slope;
    private final double[] direction;
    // H times the direction.
    private final double[] change;
    private final double[] stiffened;
    private final ChainSystem system;
    private int active;
    private int blocking;
    private boolean blockedByReach;

    /** With room for this many rows of soft limits. */
    MoveProgram(int size, int softRows) {
        this.size = size;
        curvature = new double[size * size];
        gradient = new double[size];
        low = new double[size];
        high = new double[size];
        reach = new double[size];
        Arrays.fill(reach, Double.POSITIVE_INFINITY);
        soft = new SoftLimits(size, softRows);
        pins = new int[size];
        ties = new int[size];
        chains = new int[size];
        slope = new double[size];
        direction = new double[size];
        change = new double[size];
        stiffened = new double[size * size];
        system = new ChainSystem(size);
    }

    void clear() {
        Arrays.fill(curvature, 0);
        Arrays.fill(gradient, 0);
        soft.clear();
    }

    /** Adds weight (x[level] - x[other])² / 2, which is now {@code difference}. An {@code other} of -1 is a constant. */
    void penalise(int level, int other, double weight, double difference) {
        gradient[level] += weight * difference;
        curvature[level * (size + 1)] += weight;
        if (other >= 0) {
            gradient[other] -= weight * difference;
            curvature[other * (size + 1)] += weight;
            curvature[level * size + other] -= weight;
        }
    }

    /** Moves each level in turn to the nearest that is allowed. */
    void makeFeasible(double[] levels) {
        for (int i = 0; i < size; i++) {
            levels[i] = nearest(i, levels[i], i == 0 ? 0 : levels[i - 1]);
        }
    }

    private double nearest(int level, double value, double before) {
        return CommandLimits.clamp(
                CommandLimits.clamp(value, before - reach[level], before + reach[level]), low[level], high[level]);
    }

    /** Writes the best levels, starting from the feasible ones nearest to the origin. Returns whether they are proven best. */
    boolean solve(double[] origin, double[] levels) {
        start(origin, levels);
        for (int left = ITERATIONS_PER_LEVEL * size + soft.rows(); left > 0; left--) {
            findDirection();
            double longest = longestStep(levels);
            if (blocking < 0 && soft.rows() == 0 && active == 0) {
                for (int i = 0; i < size; i++) {
                    levels[i] += direction[i];
                }
                return true;
            }
            multiply();
            boolean sameRows = soft.aim(direction, longest);
            double step = sameRows ? longest : soft.bestStep(dot(slope, direction), dot(change, direction), longest);
            move(levels, step);
            if (step == longest && blocking >= 0) {
                activate(levels);
            } else if (sameRows && !release()) {
                return true;
            }
        }
        return false;
    }

    private void start(double[] origin, double[] levels) {
        boolean moved = false;
        boolean pinned = false;
        active = 0;
        for (int i = 0; i < size; i++) {
            double before = i == 0 ? 0 : levels[i - 1];
            double level = nearest(i, origin[i], before);
            levels[i] = level;
            direction[i] = level - origin[i];
            moved |= level != origin[i];
            int pin = level >= high[i] - TOUCHING ? 1 : level <= low[i] + TOUCHING ? -1 : 0;
            // A second pin in a chain would say nothing new.
            boolean tied = Math.abs(level - before) >= reach[i] - TOUCHING && !(pinned && pin != 0);
            pins[i] = pin;
            ties[i] = tied ? (level > before ? 1 : -1) : 0;
            pinned = pin != 0 || (tied && pinned);
            active += pin * pin + (tied ? 1 : 0);
        }
        System.arraycopy(gradient, 0, slope, 0, size);
        soft.start();
        if (moved) {
            multiply();
            soft.aim(direction, 1);
            follow(1);
        }
    }

    /** Newton's step with the active constraints as equalities. */
    private void findDirection() {
        double[] hessian = curvature;
        double[] total = slope;
        if (soft.isExceeded()) {
            hessian = stiffened;
            total = change;
            System.arraycopy(curvature, 0, hessian, 0, hessian.length);
            System.arraycopy(slope, 0, total, 0, size);
            soft.addTo(hessian, total);
        }
        if (active == 0) {
            system.solve(hessian, total, direction);
        } else {
            system.solve(hessian, total, chains, numberChains(), direction);
        }
    }

    private int numberChains() {
        int count = 0;
        for (int first = 0, end = 1; first < size; first = end++) {
            int pin = pins[first];
            for (; end < size && ties[end] != 0; end++) {
                pin |= pins[end];
            }
            count += pin == 0 ? 1 : 0;
            for (int i = first; i < end; i++) {
                chains[i] = pin == 0 ? count : ChainSystem.PINNED;
            }
        }
        return count;
    }

    /** The share of the direction, up to 1, before a constraint is in the way. Notes that constraint. */
    private double longestStep(double[] levels) {
        double longest = 1;
        blocking = -1;
        for (int i = 0; i < size; i++) {
            double speed = Math.abs(direction[i]);
            double room = direction[i] > 0 ? high[i] - levels[i] : levels[i] - low[i];
            if (speed > 0 && room < longest * speed) {
                longest = Math.max(0, room) / speed;
                blocking = i;
                blockedByReach = false;
            }
            double parting = i == 0 ? 0 : direction[i] - direction[i - 1];
            if (parting != 0) {
                room = reach[i] - (parting > 0 ? levels[i] - levels[i - 1] : levels[i - 1] - levels[i]);
                if (room < longest * Math.abs(parting)) {
                    longest = Math.max(0, room) / Math.abs(parting);
                    blocking = i;
                    blockedByReach = true;
                }
            }
        }
        return longest;
    }

    private void activate(double[] levels) {
        active++;
        if (blockedByReach) {
            ties[blocking] = direction[blocking] > direction[blocking - 1] ? 1 : -1;
        } else {
            pins[blocking] = direction[blocking] > 0 ? 1 : -1;
            levels[blocking] = direction[blocking] > 0 ? high[blocking] : low[blocking];
        }
    }

    /** Frees the constraint that holds the levels back from the inside most. Returns whether one did. */
    private boolean release() {
        System.arraycopy(slope, 0, change, 0, size);
        soft.addTo(change);
        double hardest = 0;
        int worst = -1;
        int[] kind = pins;
        for (int first = 0, end = 1; first < size; first = end++) {
            double total = change[first];
            for (; end < size && ties[end] != 0; end++) {
                total += change[end];
            }
            // Once the pin is passed, it is the tail that would move.
            double head = 0;
            for (int i = first; i < end; i++) {
                if (-ties[i] * head > hardest) {
                    hardest = -ties[i] * head;
                    worst = i;
                    kind = ties;
                }
                if (pins[i] * total > hardest && low[i] < high[i]) {
                    hardest = pins[i] * total;
                    worst = i;
                    kind = pins;
                }
                head += pins[i] == 0 ? change[i] : change[i] - total;
            }
        }
        boolean holdsBack = worst >= 0 && hardest > TOUCHING * curvature[worst * (size + 1)];
        if (holdsBack) {
            kind[worst] = 0;
            active--;
        }
        return holdsBack;
    }

    private void multiply() {
        for (int i = 0; i < size; i++) {
            double sum = curvature[i * size + i] * direction[i];
            for (int j = 0; j < i; j++) {
                sum += curvature[i * size + j] * direction[j];
                change[j] += curvature[i * size + j] * direction[i];
            }
            change[i] = sum;
        }
    }

    private void move(double[] levels, double step) {
        for (int i = 0; i < size; i++) {
            levels[i] += step * direction[i];
        }
        follow(step);
    }

    private void follow(double step) {
        for (int i = 0; i < size; i++) {
            slope[i] += step * change[i];
        }
        soft.move(step);
    }

    private double dot(double[] a, double[] b) {
        return Kernels.active().dot(a, 0, b, 0, size);
    }
}
