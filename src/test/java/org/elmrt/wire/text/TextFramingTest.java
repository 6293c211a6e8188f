package org.elmrt.wire.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Framing.Event;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;
import org.elmrt.wire.Schema.Field;
import org.elmrt.wire.Schema.Role;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFramingTest {
    private static final Schema SCHEMA =
            schema(new Field("a", Role.REQUIRED), new Field("b", Role.REQUIRED), new Field("y", Role.REFERENCE));

    private static Schema schema(Field... fields) {
        return new Schema(List.of(fields), List.of("y"), List.of(), false, 0);
    }

    private static List<String> decode(Framing framing, Schema schema, byte[] bytes, int chunk) {
        List<String> events = new ArrayList<>();
        Frame frame = new Frame(schema);
        for (int at = 0; at < bytes.length; at += chunk) {
            ByteBuffer in = ByteBuffer.wrap(bytes, at, Math.min(chunk, bytes.length - at));
            for (Event event; (event = framing.decode(in, frame)) != Event.NONE; ) {
                boolean hasValues = event == Event.SAMPLE || event == Event.NOTE;
                String age = frame.age == Frame.ABSENT ? "" : "@" + frame.age;
                events.add(event + (hasValues ? Arrays.toString(frame.values).replace(".0", "") + age : ""));
            }
        }
        return events;
    }

    private static String decode(Framing framing, Schema schema, String text) {
        return String.join(" ", decode(framing, schema, text.getBytes(UTF_8), 4096));
    }

    private static String decode(String text) {
        return decode(new TextFraming(SCHEMA, List.of()), SCHEMA, text);
    }

    @Test
    void aModelsOwnNameIsNotTakenForAnUptime() {
        Schema schema = schema(
                new Field("2024 load", Role.REQUIRED), new Field("b", Role.REQUIRED), new Field("y", Role.REFERENCE));
        String lines = "2024 load:1,b:2\n2024 load = 3,b=4\n52000 b:6,2024 load:5\n";
        assertThat(decode(new TextFraming(schema, List.of()), schema, lines))
                .isEqualTo("SAMPLE[1, 2, NaN] SAMPLE[3, 4, NaN] SAMPLE[5, 6, NaN]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "b:2,other:7,a:1|SAMPLE[1, 2, NaN]",
                "a:1,b:ovf,y:3,age:24|SAMPLE[1, NaN, 3]@24",
                "y:3,age:0|NOTE[NaN, NaN, 3]@0",
                "y:3|SAMPLE[NaN, NaN, 3]",
                "learn:0|NOTE[NaN, NaN, NaN]",
                "a:1,b:2,note:all well|SAMPLE[1, 2, NaN]",
                "a:1,b:2,y:3,age:-1|BAD",
                "a:1,b:2,y:3,age:1.5|BAD",
                "a:1,b:2,learn:2|BAD",
                "a:1,b:2~a:1,b:2x|SAMPLE[1, 2, NaN] BAD",
                "a:1V,b:2 W~a:900mV,b:2 W|SAMPLE[1, 2, NaN] BAD",
                "a:1~b:2~y:3~a:4~c:0~b:5~a:6~y:7~a:8~b:9|SAMPLE[1, NaN, NaN] SAMPLE[1, 2, NaN] NOTE[NaN, NaN, 3] SAMPLE[4, 5, NaN] SAMPLE[6, NaN, 7] SAMPLE[8, 9, NaN]",
                "a:1,b:2,y:3,age:5~a:4~,b:5,y:6,age:5|SAMPLE[1, 2, 3]@5 SAMPLE[4, NaN, NaN] NOTE[NaN, 5, 6]@5",
                "a:1,b:2~a:3~b:4|SAMPLE[1, 2, NaN] SAMPLE[3, NaN, NaN] SAMPLE[NaN, 4, NaN]",
                "a:1,b:2,y:3~a:1,b:2~y:4|SAMPLE[1, 2, 3] SAMPLE[1, 2, NaN] SAMPLE[NaN, NaN, 4]",
                "a;b;y~1,5;2;-3,25|NAMES SAMPLE[1.5, 2, -3.25]",
                "a:1,b:2,a:3,b:4|BAD",
                "age:3|BAD",
                "Booting sensor v2|BAD",
                "Warning: too hot|BAD",
                "sensors a and b not found|BAD",
                "p:1,q:2|MISMATCH",
                "1,2,3|MISMATCH",
                "y,time,b,a~3,12:00,2,1~3,9,2,1|NAMES SAMPLE[1, 2, 3] SAMPLE[1, 2, 3]",
                "a,b,y~1,2,~1,2,3,~1,2~1,2,3,4|NAMES SAMPLE[1, 2, NaN] SAMPLE[1, 2, 3] BAD BAD",
                "a b y age~1 2 3 4|NAMES SAMPLE[1, 2, 3]@4",
                "a,y~1,3|BAD MISMATCH"
            })
    void decodes(String lines, String expected) {
        assertThat(decode(lines.replace("~", "\r\n") + "\n")).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\":1,\"b\":2,\"c\":[3]}",
                "10:00:00 - a: 1V | b: 2 W",
                ">a:5:1\n>b:5:2\n>y:5:3",
                "a,b\n(1, 2)\n1,#",
                "a:1,b:2\na:#,b:2"
            })
    void noFormAllocates(String lines) {
        Framing framing = new TextFraming(SCHEMA, List.of());
        Frame frame = new Frame(SCHEMA);
        ByteBuffer in = ByteBuffer.wrap((lines + "\n").repeat(1000).getBytes(UTF_8));
        com.sun.management.ThreadMXBean threads =
                (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            int samples = 0;
            in.rewind();
            for (Event event; (event = framing.decode(in, frame)) != Event.NONE; ) {
                samples += event == Event.SAMPLE ? 1 : 0;
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            assertThat(samples).isGreaterThanOrEqualTo(1000);
        }
        assertThat(least).isZero();
    }

    @Test
    void theFirstLineOnAPortCountsOnlyIfItIsAHeader() {
        Framing framing = new TextFraming(SCHEMA, List.of());
        framing.reset();
        assertThat(decode(framing, SCHEMA, "b:2,y:3\na:1,b:2\n")).isEqualTo("SAMPLE[1, 2, NaN]");
        framing.reset();
        assertThat(decode(framing, SCHEMA, "b,a\n2,1\n")).isEqualTo("NAMES SAMPLE[1, 2, NaN]");
    }

    @Test
    void anOverlongLineIsSkippedWhole() {
        String line = "a:1,b:2" + " ".repeat(TextFraming.MAX_LINE_BYTES) + "a:5,b:6\n";
        assertThat(decode(line + "a:3,b:4\n")).isEqualTo("BAD SAMPLE[3, 4, NaN]");
    }

    @Test
    void givenColumnsAndHeadersSurviveAChangeOfSchema() {
        Schema narrower = schema(new Field("b", Role.REQUIRED), new Field("y", Role.REFERENCE));
        Framing framing = new TextFraming(SCHEMA, List.of("y", "b", "a"));
        assertThat(decode(framing, SCHEMA, "3,2,1\na,b,y\n1,")).isEqualTo("SAMPLE[1, 2, 3] NAMES");
        framing.expect(narrower);
        assertThat(decode(framing, narrower, "2,3\n")).isEqualTo("SAMPLE[2, 3]");
    }

    @Test
    void aChannelMayBeCalledAgeAndALabelGoesByWordOrIndex() {
        Schema schema =
                schema(new Field("age", Role.REQUIRED), new Field("y", Role.REFERENCE, List.of("ok", "too hot")));
        assertThat(decode(
                        new TextFraming(schema, List.of()),
                        schema,
                        "age:28,y:too hot,_age:2\nage:7,y:0\nage:7,y:odd\n"))
                .isEqualTo("SAMPLE[28, 1]@2 SAMPLE[7, 0] SAMPLE[7, NaN]");
    }

    @Test
    void aReplyLeavesOutWhatIsNotFiniteAndNoNameCanForgeAField() {
        Schema schema = new Schema(List.of(), List.of("y,u:9\n", "z"), List.of("u"), true, 0);
        Framing framing = new TextFraming(schema, List.of());
        Reply reply = new Reply(schema);
        reply.commands[0] = 101.7;
        reply.estimates[0] = 1.0 / 3;
        reply.deviations[1] = Double.POSITIVE_INFINITY;
        reply.status = 514;
        ByteBuffer out = ByteBuffer.allocate(framing.maxReplyBytes());
        framing.encode(reply, out);
        assertThat(UTF_8.decode(out.flip()).toString()).isEqualTo("u_shadow:101.7,y_u_9_:0.333333333,status:514\n");
    }

    @Test
    void aReplyCarriesSeveralCommandsAndStatusBitsBeyondSixteen() {
        Schema schema = new Schema(List.of(), List.of(), List.of("u", "v"), false, 0);
        Framing framing = new TextFraming(schema, List.of());
        Reply reply = new Reply(schema);
        reply.commands[0] = 1;
        reply.commands[1] = -2;
        reply.status = 1 << 28 | 1;
        ByteBuffer out = ByteBuffer.allocate(framing.maxReplyBytes());
        framing.encode(reply, out);
        assertThat(UTF_8.decode(out.flip()).toString()).isEqualTo("u:1,v:-2,status:268435457\n");
    }

    @Property(seed = "1", tries = 300)
    void afterAnyNoiseTheNextLineDecodesHoweverTheBytesArrive(
            @ForAll byte[] noise, @ForAll @IntRange(min = 1, max = 20) int chunk) {
        byte[] line = "\na:1,b:2,y:3\n".getBytes(UTF_8);
        byte[] bytes = ByteBuffer.allocate(noise.length + line.length)
                .put(noise)
                .put(line)
                .array();
        assertThat(decode(new TextFraming(SCHEMA, List.of()), SCHEMA, bytes, chunk))
                .endsWith("SAMPLE[1, 2, 3]")
                .isEqualTo(decode(new TextFraming(SCHEMA, List.of()), SCHEMA, bytes, bytes.length));
    }
}
