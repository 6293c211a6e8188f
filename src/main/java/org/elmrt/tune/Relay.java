package org.elmrt.tune;

import java.util.Random;
import org.elmrt.control.CommandLimits;

/**
 * Swings the output about the setpoint with a relay (Åström and Hägglund, 1984), which needs no model and keeps the
 * output near. Each swing aims at another distance, so that the log holds more than one frequency. The relay switches a
 * little ahead of its aim. Its middle follows the command that holds the setpoint, and its height is the least that
 * gets the output there in good time.
 *
 * <p>Beside other loops it may not get there. It then gives way: it swings about where the output is, and works back
 * toward the setpoint from there.
 */
final class Relay {
    /** In the plant's lateness: how long a command gets before it is raised, and a swing that was too quick. */
    private static final double REVIEW = 3;

    private static final double QUICK = 2;
    private static final double LOWERED = 0.7;

    /** This many reviews in a row without progress end the swing: at a limit, or once a raise has had no answer. */
    private static final int IDLE_REVIEWS = 2;

    /** An overshoot of more bands lowers the relay. */
    private static final double WIDEST = 1.5;

    private static final double LEAST_HEIGHT = 0.01;
    private static final double LEAST_AIM = 0.3;

    /** A smaller share of the range may be lost in a valve's friction. */
    private static final double LEAST_PROOF = 0.1;

    /** At a limit, so many reviews in a row that bring the output no further than before end the swing too. */
    private static final int STALE_REVIEWS = 4;

    /** So many swings in a row that fail the same way are more than another loop's doing. */
    private static final int FAILURES = 3;

    // Beside other loops the centre wanders by up to this many bands, and stays for up to this many of the slowest's
    // latenesses.
    private static final double WANDER = 0.5;
    private static final double STAY = 12;

    private final Response pair;
    private final CommandLimits limits;
    private final double setpoint;
    private final int sign;
    private final double lateness;
    private final double band;
    private final double noise;

    /** The step of the command that first moved the output. */
    private final double provenStep;

    private final Random random;
    private final HoltFilter trend;
    private final double slowest;
    private final double raise;

    // The centre of the swings lies between these, and is the setpoint plus what was conceded and what it has wandered.
    private final double leastCentre;
    private final double greatestCentre;
    private double conceded;
    private double wandered;
    private double stay;
    private int concessions;
    private final int[] failures = new int[2];

    private int swings;
    private double direction;
    private double aim;
    private double middle;
    private double height;
    private int age;
    private double commandSum;
    private int lastAge;
    private double lastCommandSum;
    private double reviewedLevel;
    private int receding;
    private int idleReviews;
    private double bestLevel;
    private int staleReviews;

    // The reviews in a row through which the output stood still although the command was not held back.
    private int stillReviews;
    private boolean heldBack;

    // The reviews in a row without progress, at a limit or not, and the command before the first of them.
    private int fruitlessReviews;
    private double fruitfulCommand;
    private boolean unanswered;

    /** How far the output has overshot the setpoint since the last turn. */
    private double overshoot;

    /** {@code slowest} is the greatest lateness among the loops, or 0 where there is no other command. */
    Relay(TuneSettings settings, Response pair, double reading, double slowest) {
        this.pair = pair;
        this.slowest = slowest;
        // The relay does not see what a raise does to the other outputs, so there it takes two for one.
        raise = settings.outputs().size() == 1 ? 2 : Math.sqrt(2);
        limits = settings.limits(pair.command());
        setpoint = settings.outputs().get(pair.output()).setpoint();
        sign = pair.sign();
        lateness = Math.max(pair.lateness(), limits.minHold());
        band = pair.band();
        noise = pair.noise();
        random = new Random(1 + pair.output());
        trend = new HoltFilter(reading);
        leastCentre = Math.min(reading, setpoint - band);
        greatestCentre = Math.max(reading, setpoint + band);
        reviewedLevel = reading;
        bestLevel = reading;
        direction = reading < setpoint ? 1 : -1;
        aim = setpoint;
        middle = limits.safe();
        height = Math.max(LEAST_HEIGHT * limits.range(), Math.abs(pair.proven() - middle));
        provenStep = Math.max(LEAST_PROOF * limits.range(), height);
        fruitfulCommand = pair.proven();
    }

    /** Takes a reading, and the command that acted before it. */
    void observe(double reading, double applied) {
        trend.observe(reading, lateness);
        overshoot = Math.max(overshoot, direction * (centre() - trend.level()));
        stay--;
        age++;
        commandSum += applied;
        heldBack |= Math.abs(applied - limits.safe()) < Math.abs(command() - limits.safe()) - provenStep;
        if (direction * (trend.ahead(lateness) - aim) >= 0 && age >= Math.max(lateness / 2, limits.minHold())) {
            failures[direction > 0 ? 1 : 0] = 0;
            conceded -= CommandLimits.clamp(conceded, -band, band) * (direction * conceded < 0 ? 1 : 0);
            turn();
        } else if (age % (int) Math.ceil(REVIEW * lateness) == 0) {
            review();
        }
    }

    private void review() {
        double level = trend.level();
        double progress = direction * (level - reviewedLevel);
        receding = progress < -band / 2 ? receding + 1 : 0;
        stillReviews = Math.abs(progress) < 2 * noise && !heldBack ? stillReviews + 1 : 0;
        heldBack = false;
        reviewedLevel = level;
        double wanted = middle + direction * sign * height;
        boolean atLimit = wanted < limits.low()
                || wanted > limits.high()
                || (limits.isStepped() && command() == (direction * sign > 0 ? limits.high() : limits.low()));
        boolean further = direction * (level - bestLevel) > 2 * noise;
        bestLevel = further ? level : bestLevel;
        staleReviews = atLimit && !further ? staleReviews + 1 : 0;
        idleReviews = atLimit && progress < 2 * noise ? idleReviews + 1 : 0;
        fruitlessReviews = progress < 2 * noise ? fruitlessReviews + 1 : 0;
        fruitfulCommand = fruitlessReviews == 0 ? command() : fruitfulCommand;
        // A plant that rings may still be on its way back, so an output that recedes gets one review more.
        unanswered = fruitlessReviews >= IDLE_REVIEWS + (progress < -2 * noise ? 1 : 0)
                && Math.abs(command() - limits.safe()) - Math.abs(fruitfulCommand - limits.safe()) >= provenStep;
        if (isStuck() && direction * (level - centre()) > 0) {
            // The limit holds the setpoint, if not the aim.
            turn();
        } else if (!atLimit && !unanswered && 2 * progress < direction * (aim - level)) {
            height *= raise;
        }
    }

    private void turn() {
        double last = command();
        middle = swings == 0 ? (last + limits.safe()) / 2 : (commandSum + lastCommandSum) / (age + lastAge);
        height = Math.min(height, Math.max(Math.abs(last - middle), height / 2));
        height *= age < QUICK * lateness ? LOWERED : 1;
        height *= swings == 0 ? 1 : CommandLimits.clamp(WIDEST * band / overshoot, LOWERED * LOWERED, 1);
        height = Math.max(LEAST_HEIGHT * limits.range(), height);
        overshoot = 0;
        // The approach says little of the command that holds the setpoint, so it counts as one short swing.
        lastAge = swings == 0 ? (int) Math.ceil(lateness) : age;
        lastCommandSum = swings == 0 ? last * lastAge : commandSum;
        swings++;
        direction = -direction;
        if (stay <= 0 && slowest > 0) {
            wandered = WANDER * band * random.nextDouble(-1, 1);
            stay = STAY * slowest * random.nextDouble();
        }
        aim = centre() + direction * band * random.nextDouble(LEAST_AIM, 1);
        age = 0;
        commandSum = 0;
        reviewedLevel = trend.level();
        bestLevel = trend.level();
        staleReviews = 0;
        stillReviews = 0;
        receding = 0;
        idleReviews = 0;
        fruitlessReviews = 0;
        fruitfulCommand = last;
        unanswered = false;
    }

    /** Ends a swing that has failed, and turns where the output is. Returns false if that has happened too often, or if the output stands still, which is not the doing of a loop that swings. */
    boolean giveWay() {
        if (++failures[direction > 0 ? 1 : 0] >= FAILURES || stillReviews >= IDLE_REVIEWS) {
            return false;
        }
        double holding = unanswered ? fruitfulCommand : command();
        conceded = CommandLimits.clamp(trend.level() - direction * band / 2, leastCentre, greatestCentre) - setpoint;
        concessions++;
        turn();
        middle = holding;
        height = provenStep;
        lastAge = (int) Math.ceil(lateness);
        lastCommandSum = holding * lastAge;
        fruitfulCommand = holding;
        return true;
    }

    double command() {
        double way = direction * sign;
        return outward(limits, CommandLimits.clamp(middle + way * height, limits.low(), limits.high()), way);
    }

    /** A stepped actuator's next level from a value on, in this direction, since the nearest may be no move at all. */
    static double outward(CommandLimits limits, double value, double way) {
        return !limits.isStepped() ? value : way > 0 ? limits.levelAbove(value) : limits.levelBelow(value);
    }

    Response pair() {
        return pair;
    }

    double centre() {
        return setpoint + conceded + wandered;
    }

    /** Whether it swings well short of the setpoint. */
    boolean isShort() {
        return Math.abs(conceded) > band;
    }

    /** Whether it swings about the setpoint, or has had to give way so often that it is as near as it gets. */
    boolean hasArrived() {
        return swings > 0 && (!isShort() || concessions >= FAILURES);
    }

    /** The swings so far. The approach is the first. */
    int swings() {
        return swings;
    }

    /** Whether the first swings suggest the wrong sign: the output goes the other way, or the safe command is too much. */
    boolean contradictsSign() {
        return swings < 2 && (receding >= IDLE_REVIEWS || (isStuck() && command() == limits.safe()));
    }

    /** Whether a raise that once moved the output now does not. More would only drive a plant whose sensor is loose. */
    boolean isUnanswered() {
        return unanswered;
    }

    /** Whether a limit fails to bring the output to the setpoint. */
    boolean isStuck() {
        return idleReviews >= IDLE_REVIEWS || staleReviews >= STALE_REVIEWS;
    }
}
