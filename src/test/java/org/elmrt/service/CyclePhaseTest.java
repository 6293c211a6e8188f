package org.elmrt.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.cli.Cli;
import org.elmrt.forecast.Forecaster;
import org.elmrt.forecast.RandomSeries;
import org.elmrt.learn.Status;
import org.elmrt.offline.train.Settings;
import org.elmrt.respond.ModelResponder;
import org.elmrt.respond.OpenLoop;
import org.elmrt.respond.Responders;
import org.elmrt.store.ModelFile;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A model of a daily cycle in hourly rows, on a computer that was off for six hours and does not know it yet. */
class CyclePhaseTest {
    private static final long HOUR = 3_600_000;

    @TempDir
    Path root;

    private final List<String> log = new ArrayList<>();
    private long aheadMillis;
    private HostClock clock;
    private OpenLoop model;

    private static double load(int hour) {
        return 50 + 20 * Math.sin(2 * Math.PI * hour / 24) + 3 * input(hour);
    }

    private static double input(int hour) {
        return Math.sin(1.7 * hour * hour);
    }

    @BeforeEach
    void train() throws IOException {
        Path rows = Files.write(
                root.resolve("load.csv"),
                Stream.concat(
                                Stream.of("x,y"),
                                IntStream.range(0, 480).mapToObj(hour -> input(hour) + "," + load(hour)))
                        .toList());
        Cli.run(
                        "train",
                        rows,
                        "--target",
                        "y",
                        "--method",
                        "elm-tv",
                        "--clock",
                        "periodic",
                        "--horizon",
                        24,
                        "--period",
                        3600,
                        "--nodes",
                        8,
                        "-o",
                        root.resolve("load.elm"))
                .ok();
        model = new OpenLoop(ModelFile.read(root.resolve("load.elm")));
        clock = new HostClock(root, () -> System.currentTimeMillis() + aheadMillis);
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text);
    }

    private CyclePhase resume() {
        return new CyclePhase(model, clock.millis(), clock, log::add);
    }

    private Reply answer(CyclePhase phase, int hour) {
        Frame frame = new Frame(model.schema());
        frame.values[0] = input(hour);
        frame.values[1] = load(hour);
        Reply reply = new Reply(model.schema());
        phase.answer(frame, reply);
        phase.learn();
        assertThat(frame.values[1]).isEqualTo(load(hour));
        return reply;
    }

    @ParameterizedTest
    @ValueSource(ints = {6, -5})
    void isFlaggedAndLearnsNothingUntilTheTimeIsSetAndThenRegainsItsPhase(int hours) throws IOException {
        write("etc/fake-hwclock.data", "");
        CyclePhase phase = resume();
        long learned = model.estimator().samples();
        Reply wrong = answer(phase, 480 + hours);
        assertThat(wrong.status).isEqualTo(Status.CLOCK_UNSET | Status.FROZEN);
        assertThat(Math.abs(wrong.estimates[0] - load(480 + hours))).isGreaterThan(10);
        assertThat(model.estimator().samples()).isEqualTo(learned);

        assertThat(clock.takeStepMillis()).isZero();
        aheadMillis = hours * HOUR;
        phase.follow(clock.takeStepMillis());
        for (int hour = 481 + hours; hour < 510; hour++) {
            Reply reply = answer(phase, hour);
            assertThat(reply.status).isZero();
            assertThat(reply.estimates[0]).isCloseTo(load(hour), within(1.0));
        }
        assertThat(model.estimator().samples()).isGreaterThan(learned);
    }

    @Test
    void aDatedForecasterIsFlaggedAndLearnsNothingUntilTheTimeIsSet() throws IOException {
        RandomSeries series = new RandomSeries(2, true);
        Forecaster forecaster = series.train(root, Settings.NONE.with(Settings.NODES, 0), 1);
        int[] row = {series.trainingRows};
        ModelResponder responder = Responders.open(forecaster, () -> series.millis(row[0]), true);
        CyclePhase phase = new CyclePhase(responder, clock.millis() + HOUR, clock, log::add);
        Frame frame = new Frame(responder.schema());
        Reply reply = new Reply(responder.schema());
        long learned = forecaster.samples();

        for (int i = 0; i < 10; i++, row[0]++) {
            if (i == 5) {
                assertThat(forecaster.samples()).isEqualTo(learned);
                phase.follow(3 * HOUR);
                row[0] += 3;
            }
            frame.values[0] = series.value(row[0]);
            phase.answer(frame, reply);
            assertThat(reply.status).isEqualTo(i < 5 ? Status.CLOCK_UNSET | Status.FROZEN : 0);
            assertThat(reply.estimates[0]).isCloseTo(series.value(row[0] + 1), within(4 * reply.deviations[0]));
        }
        assertThat(forecaster.samples()).isEqualTo(learned + 4);
    }

    @Test
    void learnsAgainAfterACycleIfTheTimeIsNeverSet() {
        CyclePhase phase = new CyclePhase(model, clock.millis() + HOUR, clock, log::add);
        IntStream.range(480, 504).forEach(hour -> answer(phase, hour));
        assertThat(answer(phase, 504).status).isEqualTo(Status.CLOCK_UNSET);
    }

    @Test
    void believesABatteryClockOrATimeServer() throws IOException {
        assertThat(answer(resume(), 480).status).isZero();
        write("var/lib/systemd/timesync/clock", "");
        write("sys/class/rtc/rtc0/since_epoch", clock.millis() / 1000 + "\n");
        assertThat(answer(resume(), 481).status).isZero();
        write("sys/class/rtc/rtc0/since_epoch", "40\n");
        CyclePhase doubting = resume();
        assertThat(answer(doubting, 482).status & Status.CLOCK_UNSET).isNotZero();
        assertThat(doubting.isNewlyConfirmed()).isFalse();
        write("run/systemd/timesync/synchronized", "");
        assertThat(doubting.isNewlyConfirmed()).isTrue();
        assertThat(answer(resume(), 483).status).isZero();
    }
}
