package org.elmrt.control.planner;

import java.util.Arrays;
import org.elmrt.kernel.Kernels;

/**
 * Predicted outputs that should stay within limits, as rows that are linear in a plan's levels. A row costs ½ {@link #WEIGHT}
 * times the square of its excess, so a limit that cannot be kept still leaves a best plan.
 */
final class SoftLimits {
    /** Against 1 for an error: a setpoint a whole range beyond a limit moves the output a ten-thousandth of it across. */
    static final double WEIGHT = 1e4;

    private static final int SEARCH_STEPS = 12;

    // By level, then by row.
    private final double[][] slopes;
    private final double[] atOrigin;
    private final double[] low;
    private final double[] high;
    private final double[] values;
    private final double[] speeds;
    // The rows that are beyond a limit now.
    private final int[] beyond;
    private int exceeded;
    private int rows;

    SoftLimits(int levels, int mostRows) {
        slopes = new double[levels][mostRows];
        atOrigin = new double[mostRows];
        low = new double[mostRows];
        high = new double[mostRows];
        values = new double[mostRows];
        speeds = new double[mostRows];
        beyond = new int[mostRows];
    }

    /** How far a value lies outside two limits, with its sign. */
    static double excess(double value, double least, double most) {
        return value > most ? value - most : value < least ? value - least : 0;
    }

    void clear() {
        rows = 0;
    }

    /** Adds an output's course at the origin, and its slopes by level. */
    void add(double[] outputs, double[][] sensitivity, int count, double least, double most) {
        System.arraycopy(outputs, 0, atOrigin, rows, count);
        for (int level = 0; level < slopes.length; level++) {
            System.arraycopy(sensitivity[level], 0, slopes[level], rows, count);
        }
        Arrays.fill(low, rows, rows + count, least);
        Arrays.fill(high, rows, rows + count, most);
        rows += count;
    }

    int rows() {
        return rows;
    }

    boolean isExceeded() {
        return exceeded > 0;
    }

    /** Goes back to the origin. */
    void start() {
        System.arraycopy(atOrigin, 0, values, 0, rows);
        move(0);
    }

    /** Takes a direction, and returns whether a step along it leaves every row on its side of the limits. */
    boolean aim(double[] direction, double step) {
        if (rows == 0) {
            return true;
        }
        Arrays.fill(speeds, 0, rows, 0);
        for (int level = 0; level < slopes.length; level++) {
            if (direction[level] != 0) {
                Kernels.active().addScaled(direction[level], slopes[level], 0, speeds, 0, rows);
            }
        }
        for (int row = 0; row < rows; row++) {
            double to = values[row] + step * speeds[row];
            if ((to > high[row]) != (values[row] > high[row]) || (to < low[row]) != (values[row] < low[row])) {
                return false;
            }
        }
        return true;
    }

    /**
     * The best step along that direction, up to {@code longest}. The cost's derivative rises in straight pieces, so
     * Newton's method ends on its root; a bracket keeps it from cycling.
     *
     * @param slope the derivative of the rest of the cost at the start, and {@code curvature} its own
     */
    double bestStep(double slope, double curvature, double longest) {
        double least = 0;
        double most = longest;
        double step = longest;
        for (int left = SEARCH_STEPS; left > 0; left--) {
            double first = slope + step * curvature;
            double second = curvature;
            for (int row = 0; row < rows; row++) {
                double excess = excess(values[row] + step * speeds[row], low[row], high[row]);
                if (excess != 0) {
                    first += WEIGHT * excess * speeds[row];
                    second += WEIGHT * speeds[row] * speeds[row];
                }
            }
            least = first <= 0 ? step : least;
            most = first > 0 ? step : most;
            double next = step - first / second;
            if (least == longest || Math.abs(next - step) <= 1e-9 * step) {
                return step;
            }
            step = next > least && next < most ? next : (least + most) / 2;
        }
        return step;
    }

    void move(double step) {
        exceeded = 0;
        for (int row = 0; row < rows; row++) {
            values[row] += step == 0 ? 0 : step * speeds[row];
            if (values[row] > high[row] || values[row] < low[row]) {
                beyond[exceeded++] = row;
            }
        }
    }

    /** Adds the penalty's gradient. */
    void addTo(double[] gradient) {
        for (int k = 0; k < exceeded; k++) {
            int row = beyond[k];
            double force = WEIGHT * excess(values[row], low[row], high[row]);
            for (int level = 0; level < slopes.length; level++) {
                gradient[level] += force * slopes[level][row];
            }
        }
    }

    /** Adds its curvature too, to the lower triangle. */
    void addTo(double[] curvature, double[] gradient) {
        addTo(gradient);
        for (int i = 0; i < slopes.length && exceeded > 0; i++) {
            for (int j = 0; j <= i; j++) {
                double sum = 0;
                for (int k = 0; k < exceeded; k++) {
                    sum += slopes[i][beyond[k]] * slopes[j][beyond[k]];
                }
                curvature[i * slopes.length + j] += WEIGHT * sum;
            }
        }
    }
}
