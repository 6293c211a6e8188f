package org.elmrt.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlStatus;
import org.elmrt.learn.LiveModel;
import org.elmrt.learn.Status;
import org.elmrt.offline.bench.MadeUpFrames;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.respond.ModelResponder;
import org.elmrt.window.Window;
import org.elmrt.wire.Decimal;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;
import org.elmrt.wire.text.TextEncoder;
import org.elmrt.wire.text.TextFraming;
import org.elmrt.wire.text.TextLine;

/**
 * A board's lines for a soak, and the judge of the replies. A round of samples repeats, one in a hundred with a fault,
 * and every fourth round stays at one operating point, which is when a learner that forgets would blow up. Only the
 * constructor allocates.
 */
final class Traffic {
    private static final int ROUND = 16_384;
    private static final int FAULT_EVERY = 100;
    private static final int QUIET_EVERY = 4;

    /** A fault spoils a whole window, so faults are at least this many windows apart. */
    private static final int WINDOWS_PER_FAULT = 4;

    private static final List<String> NOISE = List.of("rst:0x1 (POWERON_RESET)", "Sensor not ready", ".53,torn");

    /** This may count as a lost sample. A window would then start anew, and no judge could say when its reply is due. */
    private static final String SCRAMBLED = "\u0000\u00ff\u0013";

    private final Schema schema;
    private final CommandLimits[] limits;
    private final int windowLength;
    private final int hop;
    private final int faultEvery;
    private final byte[][] frames;
    private final byte[][] noise;
    private final byte[] overlong = ("#".repeat(TextFraming.MAX_LINE_BYTES + 1) + "\n").getBytes(UTF_8);
    private final int mostFields;
    private final TextLine reply;
    private long sent;
    private long sentSincePlugged;
    private long noiseLines;
    private long unsound;
    private long modelDrove;

    /** Takes over the model. */
    Traffic(LiveModel model) {
        ModelResponder responder = MadeUpFrames.responderOf(model);
        schema = responder.schema();
        limits = responder instanceof ClosedLoop loop
                ? schema.commands().stream().map(loop.settings().limits()::get).toArray(CommandLimits[]::new)
                : new CommandLimits[0];
        Window window = model.model().window();
        windowLength = window == null ? 1 : window.length();
        hop = window == null ? 1 : window.hop();
        faultEvery = Math.max(FAULT_EVERY, WINDOWS_PER_FAULT * Math.max(windowLength, hop));
        MadeUpFrames samples = MadeUpFrames.plausible(responder, ROUND);
        List<String> names = schema.fields().stream()
                .map(field -> TextEncoder.pairName(field.name()))
                .toList();
        frames = new byte[samples.rows().length][];
        Arrays.setAll(
                frames,
                i -> frame(names, samples.rows()[i], samples.age(), i % faultEvery == 1 ? i / faultEvery % 4 : -1));
        noise = Stream.concat(NOISE.stream(), Stream.ofNullable(window == null ? SCRAMBLED : null))
                .map(line -> (line + "\r\n").getBytes(UTF_8))
                .toArray(byte[][]::new);
        mostFields = Reply.parts(schema).size();
        reply = new TextLine(mostFields);
    }

    private static byte[] frame(List<String> names, double[] values, int age, int fault) {
        int[] fields = IntStream.range(0, values.length)
                .filter(field -> !Double.isNaN(values[field]))
                .toArray();
        switch (fault) {
            case 0 -> values[fields[0]] = Double.NaN;
            case 1 -> values[fields[0]] = 1e30;
            case 2 -> values[fields[fields.length - 1]] = -9.999e9;
            default -> {}
        }
        int lateBy = fault == 3 ? age + 7 : age;
        return Arrays.stream(fields)
                .mapToObj(field -> names.get(field) + ":" + spell(values[field]))
                .collect(Collectors.joining(",", "", lateBy == 0 ? "\n" : ",age:" + lateBy + "\n"))
                .getBytes(UTF_8);
    }

    private static String spell(double value) {
        return Double.isNaN(value) ? "nan" : Decimal.spell(value);
    }

    /** The options with which {@code run} builds the responder that these frames were made for. */
    List<String> runOptions() {
        return IntStream.range(0, limits.length)
                .boxed()
                .flatMap(c -> Stream.of(
                        "--limits=" + schema.commands().get(c) + "=" + limits[c].low() + ":" + limits[c].high(),
                        "--safe=" + schema.commands().get(c) + "=" + limits[c].safe()))
                .toList();
    }

    /** Says that the cable was plugged in anew, which drops an unfinished window. */
    void plugged() {
        sentSincePlugged = 0;
    }

    /** Whether a line that is no frame goes before the next frame. */
    boolean noiseIsDue() {
        return sent % faultEvery == faultEvery / 2;
    }

    byte[] nextNoise() {
        return ++noiseLines % FAULT_EVERY == 0 ? overlong : noise[(int) (noiseLines % noise.length)];
    }

    byte[] nextFrame() {
        boolean quiet = sent / frames.length % QUIET_EVERY == QUIET_EVERY - 1;
        int index = (int) (sent++ % frames.length);
        sentSincePlugged++;
        return frames[quiet ? 0 : index];
    }

    /** Whether the last frame gets a reply, as each does unless it leaves a window unfinished. */
    boolean replyIsDue() {
        return sentSincePlugged >= windowLength && (sentSincePlugged - windowLength) % hop == 0;
    }

    /** Takes the bytes that came back for the last frame. */
    void judge(byte[] bytes, int length) {
        unsound += (replyIsDue() ? isSound(bytes, length) : length == 0) ? 0 : 1;
    }

    /** One line with every number in it, and each command within its limits. */
    private boolean isSound(byte[] bytes, int length) {
        // A controller leaves out its estimates while it has nothing to predict from.
        int leastFields = limits.length == 0 ? mostFields : limits.length + 1;
        if (length == 0
                || reply.split(bytes, 0, length - 1) != TextLine.Kind.PAIRS
                || reply.count() < leastFields
                || reply.count() > mostFields) {
            return false;
        }
        int status = (int) reply.value(reply.count() - 1);
        modelDrove += (status & ControlStatus.NOT_THE_MODEL) == 0 ? 1 : 0;
        boolean sound = (status & Status.MODEL_FAULT) == 0;
        for (int field = 0; field < reply.count(); field++) {
            sound &= Double.isFinite(reply.value(field))
                    && (field >= limits.length || isWithin(limits[field], reply.value(field)));
        }
        return sound;
    }

    /** As far as the digits of a text reply show. */
    private static boolean isWithin(CommandLimits limits, double command) {
        double rounding = Math.ulp((float) command);
        return command >= limits.low() - rounding && command <= limits.high() + rounding;
    }

    /** Checks the replies, and the host's counters against what was sent. */
    void report(long samples, long refused, Findings findings) {
        findings.check(unsound == 0, "%d of %d frames were answered as due, with finite numbers", sent - unsound, sent);
        findings.check(
                samples == sent && refused == noiseLines,
                "the loop counted %d frames, and %d of %d lines of noise",
                samples,
                refused,
                noiseLines);
        if (limits.length > 0) {
            findings.check(modelDrove > 0, "the model gave the commands for %d frames", modelDrove);
        }
    }
}
