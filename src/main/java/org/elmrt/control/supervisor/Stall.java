package org.elmrt.control.supervisor;

import java.util.Arrays;
import org.elmrt.control.regression.Trend;
import org.jspecify.annotations.Nullable;

/**
 * Finds commands that get nowhere, which calls for a {@link ResponseTest}. The output is still, and a command sits at a
 * limit, or together they have crept far, or they leave an error standing. It steps once a working period.
 */
final class Stall {
    /** A command within this share of the range is at its limit. */
    private static final double AT_LIMIT = 0.05;

    /** At a limit, the output is still if it makes less than this share of the way that the command should cause. */
    private static final double STILL_AT_LIMIT = 0.05;

    /** A relay stays on for long in a sound cycle too, so its time past the setpoint counts this much. */
    private static final double CYCLING_PACE = 0.25;

    /** An error stands if a window closes less than this share of it. */
    private static final double STANDING = 0.25;

    /** A command has crept far when it lies this share of the range from where it was, on average. */
    private static final double CREEP = 0.25;

    /** A distance of this many deviations of the noise is clear. */
    private static final double CLEAR = 4;

    private final LoopResponse loop;
    private final int window;
    private final double patience;
    private final double[] atLimit;
    private int lastTested;
    private int standing;
    private int unsettled;
    private double lastSetpoint;
    private boolean underpowered;

    // The level that the output has been still at and for how long; the effort's mean, then and now, and its mean
    // distance from the one then.
    private double stillLevel = Double.NaN;
    private int still;
    private int crept;
    private double meanEffort;
    private double firstEffort;
    private double meanDistance;
    // In the main command's units: the load on a still output, and what it was at the last test of one.
    private double load = Double.NaN;
    private double testedLoad = Double.NaN;
    private int strayed;

    Stall(LoopResponse loop, double smoothness) {
        this.loop = loop;
        // Commands that share an output may first have to undo each other.
        window = (loop.paths.length > 1 ? 2 : 1) * loop.window;
        patience = 2 * window * Math.max(1, smoothness) + loop.main.ramp;
        atLimit = new double[loop.paths.length];
        lastTested = atLimit.length - 1;
    }

    void clear() {
        Arrays.fill(atLimit, 0);
        standing = 0;
        unsettled = 0;
        expectMove();
    }

    /** The commands have a reason to move while the output stays still. */
    void expectMove() {
        stillLevel = Double.NaN;
    }

    /** Notes a period under these commands. Returns the path to test if the loop has stalled. The setpoint may be NaN.
     *
     * @param givenUp whether the plan itself leaves the error standing
     */
    @Nullable
    PathResponse stalled(Trend trend, double setpoint, boolean givenUp, double[] commands, double noise) {
        PathResponse saturated = null;
        PathResponse pushed = loop.main;
        // The path that was tested last comes last, so that each gets its turn.
        for (int turn = atLimit.length; turn > 0; turn--) {
            int index = (lastTested + turn) % atLimit.length;
            PathResponse path = loop.paths[index];
            if (path.testable) {
                saturated = isSaturated(index, trend, setpoint, commands[path.command]) ? path : saturated;
                pushed = path.push(commands[path.command]) > ResponseTest.LEAST_MOVE ? path : pushed;
            }
        }
        boolean crept = hasCrept(trend, loop.effort(commands), noise);
        // A stepped command leaves an error by design, until it is worth a switch.
        boolean stands = !loop.main.limits.isStepped()
                && leavesError(trend, givenUp ? Double.NaN : setpoint, commands[loop.main.command], noise);
        boolean wanders = loop.paths.length > 1 && !loop.hasSteps && !givenUp && isUnsettled(trend, setpoint, noise);
        boolean loose = hasStrayed(trend, givenUp || Double.isNaN(setpoint));
        return saturated != null ? saturated : stands || crept || wanders || loose ? pushed : null;
    }

    /**
     * No error shows that the sensor of an output without a setpoint has come loose. But the output has then come to rest far
     * from where the commands would put it. The load that this implies needs a test, once.
     */
    private boolean hasStrayed(Trend trend, boolean uncontrolled) {
        if (still < window) {
            load = Double.NaN;
            strayed = 0;
            return false;
        }
        load = trend.level() / loop.main.gain() - meanEffort;
        testedLoad = Double.isNaN(testedLoad) ? load : testedLoad;
        strayed = uncontrolled && Math.abs(load - testedLoad) > CREEP * loop.main.limits.range() ? strayed + 1 : 0;
        return strayed > loop.main.testWindow;
    }

    /** Where commands share an output, the sound ones keep it moving, so a dead one shows only as an error that never ends. */
    private boolean isUnsettled(Trend trend, double setpoint, double noise) {
        boolean same = Math.abs(setpoint - lastSetpoint) < CLEAR * noise;
        lastSetpoint = same ? lastSetpoint : setpoint;
        unsettled = !same
                ? 0
                : Math.abs(setpoint - trend.level()) > CLEAR * noise ? unsettled + 1 : Math.max(0, unsettled - 2);
        return unsettled > 2 * patience;
    }

    /** Notes the path that a test has been given. */
    void noteTest(PathResponse tested) {
        testedLoad = Double.isNaN(load) ? testedLoad : load;
        for (int path = 0; path < atLimit.length; path++) {
            lastTested = loop.paths[path] == tested ? path : lastTested;
        }
    }

    /** Whether an error stood for a window while the actuator could have done more. */
    boolean isUnderpowered() {
        return underpowered && standing > window;
    }

    // The counts go down instead of starting again, since noise and lost frames take the command off its limit. A relay
    // leaves it on purpose.
    private boolean isSaturated(int index, Trend trend, double setpoint, double command) {
        PathResponse path = loop.paths[index];
        double distance = Math.abs(command - path.limits.safe());
        double pushed = Math.signum(command - path.limits.safe()) * path.sign;
        boolean pushing = isAt(path, command, pushed) && path.push(command) > ResponseTest.LEAST_MOVE;
        double pace = path.limits.isStepped() && pushed * (setpoint - trend.level()) < 0 ? CYCLING_PACE : 1;
        atLimit[index] = pushing
                ? Math.min(atLimit[index] + pace, window)
                : path.limits.isStepped() ? 0 : Math.max(0, atLimit[index] - 2);
        return atLimit[index] == window
                && pushed * trend.slope() * window < STILL_AT_LIMIT * distance * path.after(window);
    }

    private boolean leavesError(Trend trend, double setpoint, double command, double noise) {
        double error = setpoint - trend.level();
        boolean stands =
                Math.abs(error) > CLEAR * noise && Math.abs(trend.slope() * window) < STANDING * Math.abs(error);
        underpowered = stands && !isAt(loop.main, command, error);
        standing = stands ? standing + (underpowered ? 1 : 0) : Math.max(0, standing - 2);
        return underpowered && standing > patience;
    }

    private boolean hasCrept(Trend trend, double effort, double noise) {
        if (!(Math.abs(trend.level() - stillLevel) < CLEAR * noise)) {
            stillLevel = trend.level();
            still = 0;
        }
        double rate = 3.0 / window;
        meanEffort += rate * (effort - meanEffort);
        // For a window the mean still holds the move that brought the output here.
        still = Math.min(still + 1, window);
        firstEffort = still < window ? meanEffort : firstEffort;
        meanDistance = still < window ? 0 : meanDistance + rate * (Math.abs(effort - firstEffort) - meanDistance);
        crept = meanDistance > CREEP * loop.main.limits.range() ? crept + 1 : 0;
        return crept > loop.main.testWindow;
    }

    /** Whether a command is at the limit that drives the output in this direction. */
    private static boolean isAt(PathResponse path, double command, double direction) {
        return Math.abs(command - path.limitTowards(direction)) <= AT_LIMIT * path.limits.range();
    }
}
