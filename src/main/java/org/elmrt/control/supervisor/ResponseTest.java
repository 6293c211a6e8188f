package org.elmrt.control.supervisor;

import java.util.Arrays;
import org.elmrt.control.regression.Trend;

/**
 * The second question of supervision: does the output answer the command? A load and a loose sensor look the same
 * until the command moves. A test moves it just enough to be seen, and ends as soon as it is. Times count working
 * periods, and values are in the user's units.
 */
final class ResponseTest {
    /** A test aims to move the output by this many deviations of the noise. */
    private static final double AIM = 40;

    // An answer is this many deviations and this share of the expected move. The model may overrate the gain by far.
    private static final double ANSWER = 5;
    private static final double ANSWER_SHARE = 0.05;

    /** A smaller share of the range may be lost in a valve's friction. */
    static final double LEAST_MOVE = 0.1;

    private final LoopResponse loop;
    private PathResponse path;
    private final double[] moves;
    private int age;
    private int length;
    private int firstPart;
    private double firstCommand;
    private double lastCommand;
    private double lastApplied;
    private double noise;

    // The output counts in the direction in which the test should move it.
    private double direction;
    private double drift;
    private double smoothed;
    private double lowest;
    // Where the output would be at least without a pulse, and how fast that falls.
    private double floor;
    private double fall;
    private double seen;
    private double expected;

    private boolean answered;

    ResponseTest(LoopResponse loop) {
        this.loop = loop;
        path = loop.main;
        moves = new double
                [3 * loop.window
                        + Arrays.stream(loop.paths)
                                .mapToInt(some -> 2 * some.testWindow + (int) some.ramp)
                                .max()
                                .orElseThrow()];
    }

    /** The move of a command that shows clearly. */
    static double leastMove(PathResponse path, double deviation) {
        return Math.max(LEAST_MOVE * path.limits.range(), AIM * deviation / path.after(path.testWindow));
    }

    /** Moves a part of the way to {@code end}, and then the whole way. The trend is that under the command {@code before}. */
    void easeOff(PathResponse tested, double before, double command, double end, Trend trend, double deviation) {
        path = tested;
        double way = end - command;
        double part = leastMove(path, deviation);
        double eased = command + Math.copySign(Math.min(part, Math.abs(way)), way);
        if (path.limits.isStepped()) {
            eased = way > 0 ? path.limits.levelAbove(eased) : path.limits.levelBelow(eased);
        }
        start(before, eased, Math.signum(way), trend, deviation);
        lastCommand = end;
        firstPart = path.testWindow;
        length = 2 * path.testWindow + (int) path.ramp;
    }

    /** Goes from the safe command to a limit and back. It stays twice as long after each failure, up to half a window or {@code longest}. */
    void pulse(double limit, int failures, double longest, Trend trend, double deviation) {
        double needed = Math.ceil(AIM * deviation / (path.steepest() * Math.abs(limit - path.limits.safe())));
        double periods = Math.min(Math.scalb(needed, failures), Math.min(longest, loop.trendLength()));
        start(path.limits.safe(), limit, Math.signum(limit - path.limits.safe()), trend, deviation);
        firstPart = (int) Math.min(
                Math.max(Math.max(periods, path.hold + 1), Math.sqrt(2 * periods * path.ramp)), 2 * loop.window);
        length = firstPart + path.testWindow;
        floor = smoothed;
    }

    private void start(double from, double to, double way, Trend trend, double deviation) {
        age = 0;
        firstCommand = to;
        lastCommand = path.limits.safe();
        lastApplied = from;
        noise = deviation;
        direction = way * path.sign;
        // A drift that was under way is no answer, and neither is the end of one the other way.
        drift = Math.max(0, direction * trend.slope());
        smoothed = direction * trend.level();
        lowest = smoothed;
        floor = Double.NEGATIVE_INFINITY;
        fall = Math.max(0, -direction * trend.slope());
        seen = 0;
        expected = 0;
        answered = false;
    }

    /** The path that was tested last, or else the main one. A pulse takes the same. */
    PathResponse path() {
        return path;
    }

    /** The command that the test wants now. */
    double command() {
        return isInFirstPart() ? firstCommand : lastCommand;
    }

    boolean isInFirstPart() {
        return age < firstPart;
    }

    /** Takes a period's reading and the command that acted in it, and returns whether the output has answered. */
    boolean isAnswered(double reading, double applied) {
        moves[age++] = (applied - lastApplied) * path.sign * direction;
        lastApplied = applied;
        double effect = 0;
        for (int i = 0; i < age; i++) {
            effect += moves[i] * path.after(age - i);
        }
        expected = Math.max(expected, effect);
        smoothed += (direction * reading - drift * age - smoothed) / 2;
        lowest = expected > noise ? Math.min(lowest, smoothed) : smoothed;
        seen = Math.max(seen, smoothed - lowest);
        floor -= fall;
        // After a pulse a reversed actuator's output rises too, but only on its way back.
        double answer = smoothed - Math.max(lowest, floor);
        boolean shows = answer > ANSWER * noise + ANSWER_SHARE * expected;
        answered |= shows;
        return shows;
    }

    /** Whether the output has answered at any time in this test. */
    boolean wasAnswered() {
        return answered;
    }

    /** The periods that it lasts at most. */
    int length() {
        return length;
    }

    boolean isOver() {
        return age >= length;
    }

    /** Whether a sound plant would surely have answered. It would not if the board overrode the commands, or if the drift that it had to beat was a part of a relay's own cycle. */
    boolean wasConclusive() {
        return expected > 3 * ANSWER * noise + (path.limits.isStepped() ? drift * length : 0);
    }

    double seen() {
        return seen;
    }

    double expected() {
        return expected;
    }
}
