package org.elmrt.firmware;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.elmrt.cli.Cli;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two commands from two outputs on a simulated Uno, against elmrt as a process of its own. */
class TwoLoopsTest {
    @TempDir
    Path folder;

    private final double[] y = {100, 100};

    private void advance(double u1, double u2) {
        y[0] += 0.3 * (100 + 2.4 * u1 + 0.9 * u2 - y[0]);
        y[1] += 0.2 * (100 + 0.8 * u1 + 2.6 * u2 - y[1]);
    }

    private Path model() throws IOException {
        Random random = new Random(1);
        StringBuilder rows = new StringBuilder("y1,y2,u1,u2\n");
        int[] u = new int[2];
        for (int row = 0; row < 400; row++) {
            Arrays.setAll(u, j -> random.nextInt(6) == 0 ? random.nextInt(256) : u[j]);
            rows.append(Math.round(y[0]) + "," + Math.round(y[1]) + "," + u[0] + "," + u[1] + "\n");
            advance(u[0], u[1]);
        }
        Path model = folder.resolve("plant.elm");
        Cli.run(
                        "train",
                        Files.writeString(folder.resolve("steps.csv"), rows),
                        "--target",
                        "y1,y2",
                        "--command",
                        "u1,u2",
                        "-o",
                        model)
                .ok();
        return model;
    }

    private void hold(Uno uno, Host host, int first, int second, int samples) throws IOException {
        uno.analog(2, first);
        uno.analog(3, second);
        for (int i = 0; i < samples; i++) {
            uno.analog(0, Math.round(y[0]));
            uno.analog(1, Math.round(y[1]));
            host.send(SketchesTest.nextBurst(uno));
            uno.send(host.receive());
            host.send(uno.run(20));
            advance(uno.duty(), uno.secondDuty());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"TwoLoops", "TwoLoopsText"})
    void bothLoopsFollowTheirSetpointsShowTheLimitAndFailSafe(String sketch) throws Exception {
        String options =
                "--limits u1=0:255 --safe u1=0 --limits u2=0:255 --safe u2=0 --keep y2=:600 --stale-after 1000";
        Object[] command = Stream.concat(Stream.of("run", model()), Stream.of(options.split(" ")))
                .toArray();
        y[0] = 400;
        y[1] = 700;
        try (Uno uno = new Uno(
                        Sketch.compile(Sketch.LIBRARY.resolve("extras/test").resolve(sketch)));
                Host host = new Host(folder, command)) {
            hold(uno, host, 550, 400, 25);
            assertThat(y).as(host.output()).containsExactly(new double[] {550, 400}, within(6.0));
            long beyond = uno.markedCycles();
            assertThat(beyond).as("it began beyond the limit").isPositive();

            hold(uno, host, 400, 500, 25);
            assertThat(y).as(host.output()).containsExactly(new double[] {400, 500}, within(6.0));
            assertThat(uno.markedCycles()).isEqualTo(beyond);

            hold(uno, host, 400, 680, 25);
            assertThat(y[1]).as(host.output()).isBetween(585.0, 605.0);

            assertThat(List.of(uno.duty(), uno.secondDuty())).doesNotContain(0);
            host.signal("KILL");
            uno.run(310);
            assertThat(List.of(uno.duty(), uno.secondDuty())).containsOnly(0);
        }
    }
}
