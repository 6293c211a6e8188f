package org.elmrt.firmware;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.elmrt.channel.AutoFraming;
import org.elmrt.cli.Cli;
import org.elmrt.store.ModelFile;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Blocks of samples from a simulated Uno. */
class BlocksTest {
    private static final long PERIOD = 625;

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @Test
    void threeAxesArriveWholeAndOnlyAStallIsAGap() throws IOException {
        Schema schema = new Schema(
                Stream.of("x", "y", "z")
                        .map(name -> new Schema.Field(name, Schema.Role.REQUIRED))
                        .toList(),
                List.of(),
                List.of(),
                false,
                0);
        Framing framing = new AutoFraming(schema, List.of());
        Frame frame = new Frame(schema);
        List<Long> losses = new ArrayList<>();
        long micros = -1;
        int samples = 0;
        try (Uno uno = new Uno(Sketch.compile(Sketch.LIBRARY.resolve("extras/test/FastBlocks")))) {
            for (int slice = 0; slice < 100; slice++) {
                uno.digital(2, slice == 50);
                ByteBuffer bytes = ByteBuffer.wrap(uno.run(10));
                for (Framing.Event event; (event = framing.decode(bytes, frame)) != Framing.Event.NONE; ) {
                    if (event != Framing.Event.NAMES) {
                        assertThat(event).isEqualTo(Framing.Event.SAMPLE);
                        assertThat(frame.values).containsExactly(frame.sequence, 0.0 - frame.sequence, 1000);
                        if (samples++ > 0) {
                            assertThat(frame.boardMicros - micros).isCloseTo(PERIOD * (1 + frame.lost), within(3L));
                        }
                        losses.add(frame.lost);
                        micros = frame.boardMicros;
                    }
                }
            }
        }
        assertThat(samples).isGreaterThan((int) (950_000 / PERIOD));
        assertThat(losses)
                .filteredOn(lost -> lost > 0)
                .singleElement()
                .satisfies(lost -> assertThat(lost).isCloseTo(10_000 / PERIOD, within(2L)));
    }

    @Test
    void aMachineIsRecordedAndThenRecognisedByAHostThatStartsLate() throws Exception {
        try (Uno uno = new Uno(Sketch.example("Vibration"))) {
            StringBuilder labelled = new StringBuilder("time_s,x,y,z,state\n");
            for (String state : List.of("sound", "loose")) {
                Path log = folder.resolve(state + ".csv");
                uno.reset();
                try (Host host = new Host(folder, "record", "-o", log, "--samples", 700)) {
                    host.send(shake(uno, state, 750));
                    assertThat(host.exitStatus()).as(host.output()).isZero();
                    assertThat(host.output()).containsPattern("gaps +none");
                }
                Files.readAllLines(log).stream().skip(1).forEach(line -> labelled.append(line + "," + state + "\n"));
            }
            Path model = folder.resolve("m.elm");
            Cli.run(
                            "train",
                            Files.writeString(folder.resolve("both.csv"), labelled),
                            "--target",
                            "state",
                            "--window",
                            32,
                            "--nodes",
                            0,
                            "-o",
                            model)
                    .ok();
            assertThat(ModelFile.read(model).model().window().periodSeconds()).isCloseTo(0.001, within(1e-5));

            try (Host host = new Host(folder, "run", model)) {
                // The first bytes are the end of a block, and the next block makes the host ask for the hello.
                host.send(shake(uno, "sound", 90));
                uno.send(host.receive());
                assertThat(uno.duty()).isEqualTo(255);
                for (String state : List.of("sound", "loose", "sound")) {
                    int lamp = state.equals("sound") ? 0 : 255;
                    for (int turn = 0; turn < 20 && uno.duty() != lamp; turn++) {
                        host.send(shake(uno, state, 120));
                        uno.send(host.receive());
                    }
                    assertThat(uno.duty()).as(host.output()).isEqualTo(lamp);
                }
                host.signal("TERM");
                assertThat(host.output()).doesNotContain("rate");
            }
            uno.run(3100);
            assertThat(uno.duty()).isEqualTo(255);
        }
    }

    /** Runs the board on a machine that shakes at 100 Hz when it is sound, and at 300 Hz when it is loose. */
    private byte[] shake(Uno uno, String state, int millis) throws IOException {
        ByteArrayOutputStream sent = new ByteArrayOutputStream();
        for (int milli = 0; milli < millis; milli++) {
            for (int axis = 0; axis < 3; axis++) {
                double wave = Math.sin(2 * Math.PI * milli * (state.equals("sound") ? 0.1 : 0.3) + axis);
                uno.analog(axis, Math.round(512 + 200 * wave + 20 * random.nextGaussian()));
            }
            sent.writeBytes(uno.run(1));
        }
        return sent.toByteArray();
    }
}
