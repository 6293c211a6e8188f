package org.elmrt.hil.board;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.elmrt.model.Limits;
import org.elmrt.wire.Decimal;
import org.elmrt.wire.binary.BinaryBoard.Answer;
import org.elmrt.wire.binary.BoardChannel;
import org.elmrt.wire.binary.BoardChannel.Role;
import org.elmrt.wire.text.TextEncoder;
import org.elmrt.wire.text.TextFraming;
import org.elmrt.wire.text.TextLine;

/**
 * The board's end of a text link, for simulators; the counterpart of {@code BinaryBoard}. Text carries no numbering, so
 * every reply is taken to answer the last sample. One thread at a time uses an instance, and every call allocates.
 */
final class TextBoard {
    private static final byte[] STATUS = "status".getBytes(UTF_8);

    private final List<BoardChannel> channels;
    private final List<String> names;
    private final Map<String, List<String>> labels;
    private final TextLine fields = new TextLine(2 * Limits.TARGETS + 2);
    private final byte[] line = new byte[TextFraming.MAX_LINE_BYTES];
    private int length;
    private int sequence = -1;

    /** The value of a channel that has an entry in {@code labels} is an index, and goes out as that label. */
    TextBoard(List<BoardChannel> channels, Map<String, List<String>> labels) {
        this.channels = channels;
        this.labels = labels;
        names = channels.stream()
                .map(channel -> TextEncoder.pairName(channel.name()))
                .toList();
    }

    /** The next sample: one value per input and reference, in the channels' order. NaN is missing. */
    byte[] sample(double... values) {
        // The host discards whatever precedes the first line end.
        StringJoiner pairs = new StringJoiner(",", sequence++ < 0 ? "\r\n" : "", "\r\n");
        int next = 0;
        for (int i = 0; i < channels.size(); i++) {
            if (channels.get(i).role() != Role.OUTPUT) {
                pairs.add(names.get(i) + ":" + spell(channels.get(i), values[next++]));
            }
        }
        return pairs.toString().getBytes(UTF_8);
    }

    /** Takes bytes from the host and returns the replies that they complete. */
    List<Answer> receive(byte[] bytes) {
        List<Answer> answers = new ArrayList<>();
        for (byte next : bytes) {
            if (next == '\n') {
                if (length < line.length && fields.split(line, 0, length) == TextLine.Kind.PAIRS) {
                    answers.add(answer());
                }
                length = 0;
            } else if (length < line.length) {
                line[length++] = next;
            }
        }
        return answers;
    }

    private String spell(BoardChannel channel, double value) {
        if (!Double.isFinite(value)) {
            return "nan";
        }
        List<String> words = labels.get(channel.name());
        if (words != null) {
            return TextEncoder.pairName(words.get((int) value));
        }
        return Decimal.spell(value);
    }

    private Answer answer() {
        double[] values = new double[channels.size()];
        Arrays.setAll(
                values,
                i -> channels.get(i).role() == Role.OUTPUT ? find(names.get(i).getBytes(UTF_8)) : Double.NaN);
        return new Answer(false, sequence, 0, (int) find(STATUS), values);
    }

    private double find(byte[] name) {
        for (int field = 0; field < fields.count(); field++) {
            if (fields.nameIs(field, name) && Double.isFinite(fields.value(field))) {
                return fields.value(field);
            }
        }
        return Double.NaN;
    }
}
