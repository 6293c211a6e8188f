package org.elmrt.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import org.elmrt.channel.StreamChannel;
import org.elmrt.learn.Estimator;
import org.elmrt.link.Pipes;
import org.elmrt.loop.SensorRig;
import org.elmrt.loop.Watchdog;
import org.elmrt.offline.simulate.DriftingSensor;
import org.elmrt.respond.OpenLoop;
import org.elmrt.service.ConsoleLog;
import org.elmrt.service.Service;
import org.elmrt.telemetry.AllocationMeter;
import org.elmrt.wire.text.TextFraming;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitorStateTest {
    private static Path model;

    @BeforeAll
    static void train(@TempDir Path folder) {
        model = SensorRig.train(folder.resolve("model.elm"));
    }

    /** Watches a frozen model after 300 frames whose references are off by {@code offset}; NaN leaves one out. */
    private static MonitorState after(IntToDoubleFunction offset) throws IOException {
        StringBuilder frames = new StringBuilder();
        double[][] rows = DriftingSensor.trainingLog(300, 1);
        for (int i = 0; i < rows.length; i++) {
            rows[i][3] += offset.applyAsDouble(i);
            frames.append(SensorRig.frame(rows[i])).append('\n');
        }
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
        Service.Settings settings = new Service.Settings(
                model,
                UnaryOperator.identity(),
                live -> new OpenLoop((Estimator) live),
                schema -> new StreamChannel(Pipes.playing(frames.toString()), new TextFraming(schema, List.of())),
                new Watchdog(),
                true,
                schema -> Optional.empty(),
                Optional::empty,
                null);
        try (ConsoleLog log = new ConsoleLog(nowhere, false);
                Service service = new Service(settings, log)) {
            service.run("a test");
            MonitorState watch = new MonitorState(service);
            watch.update();
            return watch;
        }
    }

    @Test
    void aGlitchIsNoDriftButALastingOffsetIs() throws IOException {
        MonitorState glitch = after(i -> i == 290 ? 1e5 : 0);
        assertThat(glitch.error(0).missShare()).isBetween(0.01, 0.15);
        assertThat(glitch.isRaised(Alarm.DRIFT)).isFalse();
        double tolerance = glitch.error(0).tolerance();
        assertThat(after(i -> i < 240 ? 0 : 2 * tolerance).isRaised(Alarm.DRIFT))
                .isTrue();
    }

    @Test
    void eachReferenceCountsOnceAndAFewProveNothing() throws IOException {
        MonitorState watch = after(i -> i % 30 == 0 ? 1e3 : Double.NaN);
        watch.update();
        assertThat(watch.error(0).count()).isEqualTo(10);
        assertThat(watch.isRaised(Alarm.DRIFT)).isFalse();
    }

    @Test
    void copyingAndRenderingMakeNoGarbage() throws IOException {
        MonitorState watch = after(i -> 0);
        Metrics metrics = new Metrics(watch);
        PageData page = new PageData(watch, "model");
        Body body = new Body();
        Runnable round = () -> {
            watch.update();
            metrics.write(body.clear());
            page.write(body);
        };
        round.run();
        int rounds = 5000;
        long before = AllocationMeter.ofThisThread();
        for (int i = 0; i < rounds; i++) {
            round.run();
        }
        // The smallest object has 16 bytes, so this passes only what the JVM allocates once.
        assertThat(AllocationMeter.ofThisThread() - before).isLessThan(16L * rounds);
        assertThat(body.length()).isGreaterThan(10_000);
    }
}
