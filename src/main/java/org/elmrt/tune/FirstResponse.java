package org.elmrt.tune;

import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.control.CommandLimits;

/**
 * The first step of one command on an unknown plant. It listens at the safe command, and then raises the command in
 * doubling steps until an output moves. That gives the noise, the signs and a time scale. Where there are several
 * commands, it then follows the outputs back to rest, which gives the steady gains too.
 */
final class FirstResponse {
    // The first step as a share of the way to the limit, and how long it lasts. Each next one is twice both.
    private static final double FIRST_SHARE = 0.125;
    private static final int FIRST_HOLD = 10;
    private static final int DOUBLINGS = 3;

    // To compare several outputs, the step lasts so many times as long as the first took, or until one is so many bands
    // away.
    private static final int PROLONGED = 3;
    private static final double FURTHEST = 3;

    /** The way back takes at least so many times as long as the step. */
    private static final int RECOVERY = 2;

    private final int command;
    private final CommandLimits limits;
    private final int patience;
    private final List<Integer> sought;
    private final List<RestingOutput> baselines;
    private final double way;
    private final boolean recovers;

    /** For each output; 0 until it has moved. */
    private final double[] lateness;

    private int samples;
    private int waited;
    private int firstMove;

    /** The samples that the step lasted; 0 until it is over. */
    private int length;

    private double share;
    private double shareSum;

    /**
     * Starts by listening.
     *
     * @param sought the outputs of which one must move
     * @param disturbed whether an earlier step has gone before
     */
    FirstResponse(TuneSettings settings, int command, List<Integer> sought, boolean disturbed) {
        this.command = command;
        this.sought = sought;
        limits = settings.limits(command);
        patience = settings.patience();
        baselines = settings.outputs().stream()
                .map(output -> new RestingOutput(output, disturbed))
                .toList();
        way = (limits.high() - limits.safe() >= limits.safe() - limits.low() ? limits.high() : limits.low())
                - limits.safe();
        lateness = new double[baselines.size()];
        recovers = settings.actuators().size() > 1;
    }

    /** Takes the readings, and returns whether the step has now shown enough. */
    boolean observe(double[] readings) {
        if (samples < RestingOutput.SAMPLES) {
            listen(readings);
            return false;
        }
        samples++;
        shareSum += (command() - limits.safe()) / way;
        for (int i = 0; i < readings.length; i++) {
            if (baselines.get(i).hasMoved(age(), readings[i]) && lateness[i] == 0) {
                lateness[i] = lateness();
                firstMove = firstMove == 0 && sought.contains(i) ? age() : firstMove;
            }
        }
        if (length > 0) {
            return age() >= (1 + RECOVERY) * length && (isBack() || age() >= (1 + RECOVERY) * length + patience);
        }
        if (firstMove > 0) {
            length = hasShownEnough() ? age() : 0;
            return length > 0 && !recovers;
        }
        share = Math.scalb(FIRST_SHARE, Math.min(DOUBLINGS, (int)
                (Math.log(1 + (double) age() / FIRST_HOLD) / Math.log(2))));
        return false;
    }

    private boolean hasShownEnough() {
        return sought.size() == 1
                || age() >= PROLONGED * firstMove
                || sought.stream().map(baselines::get).anyMatch(one -> Math.abs(one.moved()) > FURTHEST * one.band());
    }

    private boolean isBack() {
        return IntStream.range(0, lateness.length)
                .allMatch(i -> lateness[i] == 0 || baselines.get(i).hasReturned());
    }

    private void listen(double[] readings) {
        for (int i = 0; i < readings.length; i++) {
            baselines.get(i).listen(samples, readings[i]);
        }
        if (++samples == RestingOutput.SAMPLES) {
            waited += RestingOutput.SAMPLES;
            // A plant that is still cooling gets some time to come to rest.
            samples = baselines.stream().anyMatch(RestingOutput::drifts) && waited < patience ? 0 : samples;
        }
    }

    /** The samples since the step began. */
    private int age() {
        return samples - RestingOutput.SAMPLES;
    }

    double command() {
        return length > 0 ? limits.safe() : height();
    }

    private double height() {
        return Relay.outward(limits, limits.safe() + share * way, way);
    }

    /** Whether the whole command has had its time, and in vain. */
    boolean isOverdue() {
        return firstMove == 0 && age() > FIRST_HOLD * ((1 << DOUBLINGS) - 1) + patience;
    }

    /** The samples that the step so far amounts to under the present command. */
    double lateness() {
        return Math.max(1, shareSum / Math.max((height() - limits.safe()) / way, FIRST_SHARE))
                + (length > 0 ? age() - length : 0);
    }

    /** Those of the outputs that have moved. */
    List<Response> responses() {
        return IntStream.range(0, lateness.length)
                .filter(i -> lateness[i] > 0)
                .mapToObj(this::response)
                .toList();
    }

    private Response response(int output) {
        RestingOutput seen = baselines.get(output);
        double answer = recovers ? seen.area() : seen.moved();
        return new Response(
                command,
                output,
                answer * way > 0 ? 1 : -1,
                lateness[output],
                height(),
                Math.abs(answer) / Math.max(shareSum, FIRST_SHARE),
                seen.band(),
                seen.noise());
    }
}
