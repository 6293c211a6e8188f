package org.elmrt.hil.board;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.elmrt.model.BadInputException;
import org.elmrt.wire.binary.BinaryBoard.Answer;
import org.elmrt.wire.binary.BoardChannel.Role;

/**
 * Sends a frame each period and holds the host's latest outputs. It has no fail-safe of its own, so that a test sees the
 * host's.
 */
public final class Board {
    /** The share of the period within which a reply still acts on its own sample. A later one acts on the next. */
    public static final double DEADLINE = 0.5;

    /** In seconds. */
    public static final double LEAST_PERIOD = 1e-4;

    public static final double GREATEST_PERIOD = 3600;

    /**
     * What the board heard from one deadline to the next.
     *
     * @param replySeconds how long the reply to this period's frame took; NaN if none came by the deadline
     * @param replies the outputs of every reply that came, in order; NaN for one that it left out
     */
    public record Turn(double replySeconds, List<double[]> replies) {
        public boolean wasAnswered() {
            return !Double.isNaN(replySeconds);
        }
    }

    private final Rig rig;
    private final BoardFraming framing;
    private final Cable cable;
    private final long periodNanos;
    private final int firstOutput;
    private final double[] outputs;
    private BoardFraming.Firmware firmware;
    private long periodsSinceBoot;
    private int sequence = -1;
    private long dueNanos;

    private int status;

    public Board(Rig rig, BoardFraming framing, double periodSeconds, Cable cable) {
        this.rig = rig;
        this.framing = framing;
        this.cable = cable;
        periodNanos = Math.round(periodSeconds * 1e9);
        outputs = new double
                [(int) rig.channels().stream()
                        .filter(channel -> channel.role() == Role.OUTPUT)
                        .count()];
        Arrays.fill(outputs, Double.NaN);
        firstOutput = rig.channels().size() - outputs.length;
        firmware = framing.boot(rig, periodNanos / 1000);
    }

    /** Refuses a time between frames that no board would use. */
    public static double requirePeriod(double seconds) {
        if (!(seconds >= LEAST_PERIOD && seconds <= GREATEST_PERIOD)) {
            throw new BadInputException("the period must be from 0.0001 to 3600 seconds, not " + seconds);
        }
        return seconds;
    }

    /** Numbers, stamps and encodes the rig's values for this period. */
    public byte[] frame(double[] values) {
        sequence++;
        return firmware.encoder().apply(periodsSinceBoot * periodNanos / 1000, values);
    }

    /** Waits for the period to begin, sends these bytes, and listens until the deadline. */
    public Turn exchange(byte[] bytes) {
        // After a pause of its own the board slips. A burst to catch up would be blamed on the host.
        dueNanos = Math.max(dueNanos, cable.nowNanos());
        List<double[]> replies = new ArrayList<>();
        listen(dueNanos, replies);
        long sentNanos = cable.nowNanos();
        cable.send(bytes);
        double answeredNanos = listen(sentNanos + (long) (DEADLINE * (double) periodNanos), replies);
        dueNanos += periodNanos;
        periodsSinceBoot++;
        return new Turn((answeredNanos - (double) sentNanos) * 1e-9, replies);
    }

    /** Starts afresh, with these values on the outputs. */
    public void reboot(double[] initialOutputs) {
        firmware = framing.boot(rig, periodNanos / 1000);
        periodsSinceBoot = 0;
        sequence = -1;
        System.arraycopy(initialOutputs, 0, outputs, 0, outputs.length);
    }

    /** The host's latest value for each output; NaN before its first. */
    public double[] outputs() {
        return outputs.clone();
    }

    /** The flags of the latest reply. */
    public int status() {
        return status;
    }

    /** Returns when the newest frame was first answered, or NaN. */
    private double listen(long untilNanos, List<double[]> replies) {
        double answeredNanos = Double.NaN;
        do {
            for (Answer answer : firmware.decoder().apply(cable.receive(untilNanos))) {
                status = answer.status();
                double[] told = Arrays.copyOfRange(answer.values(), firstOutput, firstOutput + outputs.length);
                Arrays.setAll(outputs, j -> Double.isNaN(told[j]) ? outputs[j] : told[j]);
                replies.add(told);
                if (Double.isNaN(answeredNanos) && !answer.unprompted() && answer.sequence() == sequence) {
                    answeredNanos = (double) cable.nowNanos();
                }
            }
        } while (cable.nowNanos() < untilNanos && !cable.isStopped());
        return answeredNanos;
    }
}
