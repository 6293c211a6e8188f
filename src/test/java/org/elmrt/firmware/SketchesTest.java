package org.elmrt.firmware;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.elmrt.cli.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example sketches on a simulated Uno, against elmrt as a process of its own over a pseudo-terminal. */
class SketchesTest {
    private static final int SLICE_MILLIS = 10;

    @TempDir
    Path folder;

    private double plantOutput = 100;

    /** A model of level = (s1 + s2) / 10, whose second input has the given name. */
    private Path levelModel(String second) throws IOException {
        Random random = new Random(1);
        StringBuilder rows = new StringBuilder("s1," + second + ",level\n");
        for (int i = 0; i < 200; i++) {
            int s1 = random.nextInt(1024);
            int s2 = random.nextInt(1024);
            rows.append(s1 + "," + s2 + "," + ((s1 + s2) / 10.0 + 2 * random.nextGaussian()) + "\n");
        }
        Path log = Files.writeString(folder.resolve("level.csv"), rows);
        Path model = folder.resolve("level.elm");
        Cli.run("train", log, "--target", "level", "--method", "relm", "--nodes", 2, "-o", model)
                .ok();
        return model;
    }

    /** Runs the board until it has said something and is quiet again. */
    static byte[] nextBurst(Uno uno) throws IOException {
        ByteArrayOutputStream burst = new ByteArrayOutputStream();
        for (int slice = 0; slice < 100; slice++) {
            byte[] bytes = uno.run(SLICE_MILLIS);
            burst.writeBytes(bytes);
            if (bytes.length == 0 && burst.size() > "\r\n".length()) {
                return burst.toByteArray();
            }
        }
        throw new AssertionError("the board is silent");
    }

    /** One sample and its reply, for which the board's clock waits. Returns the duty of pin 9 afterwards. */
    private static int exchange(Uno uno, Host host) throws IOException {
        host.send(nextBurst(uno));
        uno.send(host.receive());
        host.send(uno.run(SLICE_MILLIS));
        return uno.duty();
    }

    private static int estimate(Uno uno, Host host, int s1, int s2) throws IOException {
        uno.analog(0, s1);
        uno.analog(1, s2);
        return exchange(uno, host);
    }

    /** Kills the host just after a reply. The sketches' timeout is 300 ms. */
    private static void assertFailsSafe(Uno uno, Host host) throws Exception {
        int duty = uno.duty();
        host.signal("KILL");
        uno.run(250);
        assertThat(uno.duty()).isEqualTo(duty).isPositive();
        uno.run(60);
        assertThat(uno.duty()).isZero();
    }

    @Test
    void thePlainSketchGetsEstimatesThroughARebootAndFailsSafe() throws Exception {
        try (Uno uno = new Uno(Sketch.example("PlainText"));
                Host host = new Host(folder, "run", levelModel("s2"))) {
            assertThat(estimate(uno, host, 600, 400)).isCloseTo(100, within(2));
            uno.reset();
            assertThat(estimate(uno, host, 300, 200)).isCloseTo(50, within(2));
            assertFailsSafe(uno, host);
        }
    }

    @Test
    void theSoftSensorFindsALateHostSurvivesARebootAndFailsSafe() throws Exception {
        try (Uno uno = new Uno(Sketch.example("SoftSensor"));
                Host host = new Host(folder, "run", levelModel("s2"))) {
            nextBurst(uno); // The hello goes unheard.
            assertThat(exchange(uno, host)).as("only asked for the hello").isZero();
            host.send(uno.run(2 * SLICE_MILLIS));
            assertThat(estimate(uno, host, 600, 400)).isCloseTo(100, within(2));

            host.send(untilMidFrame(uno));
            uno.reset();
            assertThat(estimate(uno, host, 900, 800)).isCloseTo(170, within(2));
            assertFailsSafe(uno, host);
        }
    }

    private static byte[] untilMidFrame(Uno uno) throws IOException {
        byte[] bytes;
        do {
            bytes = uno.run(1);
        } while (bytes.length == 0);
        return bytes;
    }

    @Test
    void theSoftSensorsLateReferencesAreLearnedUnlessItFreezesLearning() throws Exception {
        Path model = levelModel("s2");
        Path checkpoint = folder.resolve("learned.elm");
        try (Uno uno = new Uno(Sketch.example("SoftSensor"));
                Host host = new Host(folder, "run", model, "--checkpoint", checkpoint)) {
            for (int sample = 0; sample <= 30; sample++) {
                // The references come with the samples 10, 20 and 30, each for the sample ten before.
                uno.analog(2, 4 * (50 + 5 * (sample - 10)));
                uno.digital(2, sample != 20);
                estimate(uno, host, 250 + 25 * sample, 250 + 25 * sample);
            }
            uno.reset();
            exchange(uno, host);
            assertThat(host.signal("TERM")).isZero();
            assertThat(host.output()).contains("reboots 1");
        }
        assertThat(Cli.run("inspect", checkpoint, "--json").ok()).contains("\"samples\" : 202");
    }

    @Test
    void aSketchWithOtherChannelsIsRefusedWithBothLists() throws Exception {
        try (Uno uno = new Uno(Sketch.example("SoftSensor"));
                Host host = new Host(folder, "run", levelModel("s3"))) {
            host.send(nextBurst(uno));
            assertThat(host.exitStatus()).isEqualTo(2);
            assertThat(host.output()).contains("sends [s1, s2, level]", "needs [s1, s3]");
        }
    }

    /** One period of a first-order plant between pin 9 and A0. */
    private int stepPlant(Uno uno, Host host) throws IOException {
        uno.analog(0, Math.round(plantOutput));
        int duty = exchange(uno, host);
        plantOutput += 0.3 * (100 + 3 * duty - plantOutput);
        return duty;
    }

    /** Records random steps, and checks that the log holds what the pin did and that the pin ends safe. */
    private Path recordSteps(Uno uno, int samples, boolean text) throws Exception {
        Path log = folder.resolve("steps.csv");
        List<String> applied = new ArrayList<>();
        try (Host host = new Host(
                folder,
                "record",
                "-o",
                log,
                "--limits",
                "u=5:255",
                "--safe",
                "u=5",
                "--hold",
                4,
                "--stale-after",
                1000)) {
            if (text) {
                // A text board's names are settled by its second line, so its first gets no reply.
                host.send(nextBurst(uno));
            }
            for (int i = 0; i < samples; i++) {
                long measured = Math.round(plantOutput);
                applied.add(measured + "," + stepPlant(uno, host));
            }
            assertThat(host.signal("TERM")).isZero();
            uno.send(host.leftOver());
            uno.run(SLICE_MILLIS);
            assertThat(uno.duty()).isEqualTo(5);
        }
        List<String> lines = Files.readAllLines(log);
        assertThat(lines.get(0)).isEqualTo("time_s,y,u");
        assertThat(lines.stream().map(line -> line.substring(line.indexOf(',') + 1)))
                .containsSubsequence(applied.subList(1, samples - 1));
        return log;
    }

    @Test
    void thePlainLoopSketchFollowsRecordedSteps() throws Exception {
        try (Uno uno = new Uno(Sketch.example("PlainTextLoop"))) {
            recordSteps(uno, 7, true);
        }
    }

    @Test
    void aStepTestLeadsToAClosedLoopThroughTheUno() throws Exception {
        Path model = folder.resolve("plant.elm");
        try (Uno uno = new Uno(Sketch.example("ClosedLoop"))) {
            Path log = recordSteps(uno, 120, false);
            Cli.run("train", log, "--target", "y", "--command", "u", "-o", model)
                    .ok();
            uno.reset();
            try (Host host =
                    new Host(folder, "run", model, "--limits", "u=0:255", "--safe", "u=0", "--stale-after", 1000)) {
                for (int setpoint : new int[] {600, 350}) {
                    uno.analog(1, setpoint);
                    for (int i = 0; i < 20; i++) {
                        stepPlant(uno, host);
                    }
                    assertThat(plantOutput).as(host.output()).isCloseTo(setpoint, within(6.0));
                }
                assertFailsSafe(uno, host);
            }
        }
    }
}
