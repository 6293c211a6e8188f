package org.elmrt.control.supervisor;

import java.util.Arrays;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings.Range;
import org.elmrt.control.ControlState;
import org.elmrt.control.ControlStatus;
import org.elmrt.control.Diagnosis;
import org.elmrt.control.Reason;
import org.elmrt.control.regression.Trend;

/**
 * The state machine of one output, while it has readings and an aim.
 *
 * <pre>
 *   MODEL, PID  the loop stalls          EASING
 *   MODEL, PID  a doubted limit binds    EASING
 *   MODEL, PID  the reading is in doubt  WAITING
 *   EASING      the output answers       MODEL; PID if the model could have done more
 *   EASING      it does not              WAITING
 *   WAITING     the pause is over        PULSING, then WAITING with a pause twice as long
 *   WAITING     the output answers, or the doubt ends    MODEL
 *   PID         the pause is over        MODEL
 * </pre>
 */
final class Supervisor {
    // The pauses, in windows: the first, and the longest before a pulse and before the next easing.
    private static final int FIRST_PAUSE = 2;
    private static final int LONGEST_WAIT = 32;
    private static final int LONGEST_UNTESTED = 8;

    /** The PID drives for this many windows before the model gets another try. */
    private static final int PID_WINDOWS = 16;

    private final LoopResponse loop;
    private final SensorCheck sensor;
    private final Range keep;
    private final KeptRange kept;
    private final Residual residual;
    private final Runaway runaway;
    private final Situation situation;
    private final Trend trend;
    private final Stall stall;
    private final ResponseTest test;
    private final Diagnosis diagnosis = new Diagnosis();
    private boolean testing;
    private int tests;
    private int pause;
    private int pidLeft;
    private boolean excused;

    // The present working period.
    private int frames;
    private int readings;
    private double readingSum;
    private final double[] appliedSums;
    private boolean commanded;

    /** Each command's mean over about the time that the trend answers to. */
    private final double[] recentCommands;

    Supervisor(
            LoopResponse loop,
            SensorCheck sensor,
            Range keep,
            KeptRange kept,
            Residual residual,
            Runaway runaway,
            Situation situation,
            double smoothness) {
        this.keep = keep;
        this.kept = kept;
        this.residual = residual;
        this.runaway = runaway;
        this.situation = situation;
        appliedSums = new double[situation.applied.length];
        recentCommands = new double[appliedSums.length];
        this.loop = loop;
        this.sensor = sensor;
        trend = new Trend(loop.trendLength());
        stall = new Stall(loop, smoothness);
        test = new ResponseTest(loop);
        diagnosis.set(ControlState.MODEL, Reason.NONE);
    }

    Diagnosis diagnosis() {
        return diagnosis;
    }

    boolean isTesting() {
        return testing;
    }

    /** Which command the test under way moves. */
    int tested() {
        return test.path().command;
    }

    /** Its value. */
    double testCommand() {
        return test.command();
    }

    /**
     * Takes a frame, once the sensor's check has.
     *
     * @param reading NaN if it was refused
     * @param aimless whether it has neither a setpoint nor limits to keep
     * @param givenUp whether the plan itself leaves its error standing
     */
    void observe(double reading, double setpoint, boolean aimless, boolean givenUp) {
        followDoubt();
        excused = givenUp;
        for (PathResponse path : loop.paths) {
            appliedSums[path.command] += situation.applied[path.command];
        }
        readingSum += Double.isNaN(reading) ? 0 : reading;
        readings += Double.isNaN(reading) ? 0 : 1;
        if (++frames < loop.stride) {
            return;
        }
        for (PathResponse path : loop.paths) {
            double rate = 2.0 / (loop.trendLength() + 2 * path.response.delay());
            recentCommands[path.command] += rate * (appliedSums[path.command] / frames - recentCommands[path.command]);
        }
        if (readings > 0 && !aimless) {
            step(readingSum / readings, appliedSums[tested()] / frames, setpoint);
        }
        frames = 0;
        readings = 0;
        readingSum = 0;
        Arrays.fill(appliedSums, 0);
        commanded = false;
    }

    /** A command goes out. Frames that pile up get none, so what the output does in them is not the model's doing. */
    void noteCommand() {
        commanded = true;
    }

    /** A measured disturbance has changed, and the command will meet it before it shows. */
    void expectMove() {
        stall.expectMove();
    }

    /** Drops what an outage has made worthless. A loop that was waiting goes on waiting. */
    void interrupt() {
        trend.clear();
        stall.clear();
        kept.interrupt();
        if (diagnosis.state() == ControlState.EASING) {
            drive();
            pause = 0;
        } else if (testing) {
            await();
        }
    }

    private void followDoubt() {
        Diagnosis finding = sensor.finding();
        boolean waitsForSensor = (diagnosis.reason().flags() & ControlStatus.BAD_MEASUREMENT) != 0;
        if (finding.state() == ControlState.WAITING && !waitsForSensor) {
            diagnosis.copyFrom(finding);
            trend.clear();
            tests = 0;
            await();
        } else if (finding.state() == ControlState.MODEL && waitsForSensor) {
            trend.clear();
            drive();
            pause = 0;
        }
    }

    private void step(double reading, double applied, double setpoint) {
        trend.add(reading);
        residual.fit.add(residual.expected(), reading);
        if (kept.hasReturned()) {
            kept.judge(situation.sensorGain(residual, tested()));
        }
        kept.step(trend.level(), sensor.noise(), situation.testing);
        runaway.step(trend, setpoint, situation.commands);
        pause = Math.max(0, pause - 1);
        if (testing) {
            boolean answered = test.isAnswered(reading, applied);
            if (diagnosis.state() == ControlState.EASING) {
                judgeEasing(answered);
            } else {
                judgePulse(answered);
            }
        } else if (situation.testing) {
            // The commands are not this output's doing.
            stall.expectMove();
        } else if (diagnosis.state() == ControlState.WAITING) {
            double limit = pulseLimit(setpoint);
            if (pause == 0 && limit != test.path().limits.safe()) {
                double longest = situation.longestPulse(
                        tested(), limit - test.path().limits.safe());
                test.pulse(limit, tests, longest, trend, sensor.noise());
                startTest(ControlState.PULSING);
            }
        } else if (pidLeft > 0 && --pidLeft == 0) {
            diagnosis.set(ControlState.MODEL, Reason.NONE);
        } else {
            watch(setpoint);
        }
    }

    /**
     * A pulse goes towards the setpoint. Where that is the safe command's way, a loop of its own needs none. Others may wait
     * for this output, so then it goes the other way, unless that would take it further past a limit.
     */
    private double pulseLimit(double setpoint) {
        PathResponse path = test.path();
        double safe = path.limits.safe();
        double level = trend.level();
        double far = path.limits.high() - safe >= safe - path.limits.low() ? path.limits.high() : path.limits.low();
        double aim = keep.excludes(level) ? keep.nearest(level) : setpoint;
        double limit = Double.isNaN(aim) ? far : path.limitTowards(aim - level);
        return limit == safe && !keep.excludes(level) && situation.shared ? far : limit;
    }

    private void watch(double setpoint) {
        PathResponse stalled =
                commanded ? stall.stalled(trend, setpoint, excused, situation.commands, sensor.noise()) : null;
        PathResponse pushed = loop.mostPushed(situation.commands);
        // A relay can be eased off only while it is on.
        if (kept.needsTest() && pause == 0 && pushed.push(situation.commands[pushed.command]) > 0) {
            kept.startTest(trend.level());
            situation.clearFits();
            diagnosis.set(diagnosis.state(), Reason.DEPARTED, trend.level(), residual.expected());
            easeOff(pushed, situation.commands[pushed.command]);
        } else if (stalled != null && pause == 0) {
            diagnosis.set(diagnosis.state(), Reason.STALLED, trend.level(), setpoint);
            easeOff(stalled, situation.commands[stalled.command]);
        } else if (pause == 0 && Math.abs(setpoint - trend.level()) < sensor.noise()) {
            tests = 0;
        }
    }

    private void easeOff(PathResponse path, double command) {
        stall.noteTest(path);
        double end = easedCommand(path, command);
        if ((path.push(command) > ResponseTest.LEAST_MOVE || diagnosis.reason() == Reason.DEPARTED)
                && end != command
                && situation.roomFor(path.command, end - command) >= 1) {
            // The output follows a relay's mean, and not the level that it has just switched to.
            double before = path.limits.isStepped() ? recentCommands[path.command] : command;
            test.easeOff(path, before, command, end, trend, sensor.noise());
            startTest(ControlState.EASING);
        } else {
            if (diagnosis.reason() == Reason.DEPARTED) {
                kept.skipTest();
            }
            resume();
        }
    }

    /**
     * Where a test takes a command: to safe, unless a limit forbids that. Then it takes half of the room, or more if it must to be
     * seen. Without such room, as with a cooler at its limit, it goes a short way in the other direction.
     */
    private double easedCommand(PathResponse path, double command) {
        CommandLimits limits = path.limits;
        double way = limits.safe() - command;
        double share = situation.roomFor(path.command, way);
        if (share >= 1) {
            return limits.safe();
        }
        double room = share * Math.abs(way);
        double least = ResponseTest.leastMove(path, sensor.noise());
        double part = command + Math.copySign(Math.max(least, room / 2), way);
        if (limits.isStepped()) {
            part = way > 0 ? limits.levelAbove(part) : limits.levelBelow(part);
        }
        return Math.abs(part - command) <= room
                ? part
                : CommandLimits.clamp(command - Math.copySign(least, way), limits.low(), limits.high());
    }

    private void startTest(ControlState state) {
        diagnosis.setState(state);
        testing = true;
        situation.testing = true;
        tests = Math.min(tests + 1, Integer.SIZE);
    }

    private void judgePulse(boolean answered) {
        if (answered) {
            sensor.trust();
            drive();
            tests = 0;
        } else if (test.isOver()) {
            await();
        } else if (!test.isInFirstPart()) {
            diagnosis.setState(ControlState.WAITING);
        }
    }

    /** A stall's test ends at the first answer. A limit's goes on to its end, since it measures the sensor's gain. */
    private void judgeEasing(boolean answered) {
        boolean ofLimit = diagnosis.reason() == Reason.DEPARTED;
        if (!test.isOver()) {
            if (answered && !ofLimit) {
                resume();
            }
        } else if (!test.wasAnswered() && test.wasConclusive()) {
            diagnosis.set(ControlState.WAITING, Reason.NO_ANSWER, test.seen(), test.expected());
            tests = 0;
            await();
        } else if (ofLimit) {
            kept.awaitReturn(test.length());
            tests = 0;
            drive();
        } else {
            resume();
        }
    }

    /** After a stall on a plant that is sound. */
    private void resume() {
        double level = diagnosis.seen();
        double setpoint = diagnosis.expected();
        boolean underpowered = stall.isUnderpowered() && !excused;
        drive();
        pause = pause(LONGEST_UNTESTED);
        if (underpowered) {
            diagnosis.set(ControlState.PID, Reason.MODEL_WRONG, level, setpoint);
            pidLeft = PID_WINDOWS * loop.window;
        }
    }

    private void drive() {
        diagnosis.set(ControlState.MODEL, Reason.NONE);
        testing = false;
        pidLeft = 0;
        stall.clear();
    }

    private void await() {
        diagnosis.setState(ControlState.WAITING);
        testing = false;
        pause = pause(LONGEST_WAIT);
    }

    private int pause(int longest) {
        return loop.window * (int) Math.min(Math.scalb((double) FIRST_PAUSE, tests), longest);
    }
}
