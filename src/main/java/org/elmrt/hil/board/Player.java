package org.elmrt.hil.board;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.elmrt.offline.report.Digits;
import org.elmrt.wire.binary.BoardChannel;

/** Plays a rig on a board that has no faults, and keeps the score. */
public final class Player {
    private final Rig rig;
    private final Board board;
    private final DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
    private double[] values = {};
    private long samples;
    private long answered;

    public Player(Rig rig, BoardFraming framing, double periodSeconds, Cable cable) {
        this.rig = rig;
        board = new Board(rig, framing, periodSeconds, cable);
    }

    /** Plays one period, and returns the size of its error, or NaN. */
    public double step() {
        values = rig.measure();
        answered += board.exchange(board.frame(values)).wasAnswered() ? 1 : 0;
        samples++;
        double error = rig.advance(board.outputs());
        if (!Double.isNaN(error)) {
            errors.accept(error);
        }
        return error;
    }

    public long samples() {
        return samples;
    }

    /** The last frame and the host's latest reply, on one line. */
    public String state() {
        List<BoardChannel> channels = rig.channels();
        StringJoiner sent = new StringJoiner(", ", "sample " + samples + ": ", "");
        for (int i = 0; i < values.length; i++) {
            sent.add(channels.get(i).name() + " " + Digits.of(values[i]));
        }
        double[] outputs = board.outputs();
        String told = IntStream.range(0, outputs.length)
                .filter(j -> !Double.isNaN(outputs[j]))
                .mapToObj(j -> channels.get(values.length + j).name() + " " + Digits.of(outputs[j]) + ", ")
                .collect(Collectors.joining());
        return sent + " -> " + (answered == 0 && told.isEmpty() ? "no reply yet" : told + "status " + board.status());
    }

    public String summary() {
        String error = errors.getCount() == 0 ? "" : ", mean error " + Digits.of(errors.getAverage());
        return samples + " samples, " + answered + " answered in time" + error;
    }
}
