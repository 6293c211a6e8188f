package org.elmrt.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.elmrt.learn.Status;
import org.elmrt.model.Channel;
import org.elmrt.offline.train.Settings;
import org.elmrt.respond.ModelResponder;
import org.elmrt.respond.Responders;
import org.elmrt.store.ModelImage;
import org.elmrt.telemetry.AllocationMeter;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForecasterTest {
    private static final RandomSeries SERIES = new RandomSeries(2, true);
    private static final int FIRST = SERIES.trainingRows;

    private static Forecaster trained;

    private final Forecaster forecaster = trained.copy();

    @BeforeAll
    static void train(@TempDir Path folder) throws IOException {
        trained = SERIES.train(folder, Settings.NONE.with(Settings.NODES, 0), 1, 6);
    }

    private static void feed(Forecaster some, int from, int to) {
        IntStream.range(from, to).forEach(row -> SERIES.feed(some, row));
    }

    private List<Long> learned() {
        return IntStream.range(0, 2)
                .mapToObj(h -> forecaster.learners().get(h).samples()
                        - trained.learners().get(h).samples())
                .toList();
    }

    @Test
    void eachHorizonLearnsWhenItsRowArrives() {
        feed(forecaster, FIRST, FIRST + 6);
        assertThat(learned()).containsExactly(5L, 0L);
        feed(forecaster, FIRST + 6, FIRST + 10);
        assertThat(learned()).containsExactly(9L, 4L);
        // Rows 10 and 11 are lost. The forecasts made in rows 6 to 9 still fall due in rows 12 to 15.
        feed(forecaster, FIRST + 12, FIRST + 18);
        assertThat(learned()).containsExactly(14L, 8L);
    }

    @Test
    void goesOnFromItsFileAsIfItHadNotStopped() {
        feed(forecaster, FIRST, FIRST + 50);
        ByteBuffer file = new ModelImage(forecaster).seal();
        Forecaster resumed = (Forecaster) ModelImage.open(Arrays.copyOf(file.array(), file.limit()), "file");
        feed(forecaster, FIRST + 52, FIRST + 99);
        feed(resumed, FIRST + 52, FIRST + 99);

        assertThat(new ModelImage(resumed).seal()).isEqualTo(new ModelImage(forecaster).seal());
        assertThat(resumed.lineage()).isEqualTo(trained.lineage());
    }

    @Test
    void ignoresAGlitchAndAFaultCodeButFollowsALastingStep() {
        feed(forecaster, FIRST, FIRST + 9);
        Channel y = trained.model().targets().get(0);
        double span = y.high() - y.low();
        double deviation = forecaster.deviation(0);
        for (int row = FIRST + 9; row < FIRST + 12; row++) {
            assertThat(forecaster.forecast(new double[] {y.high() + 99 * span}))
                    .isEqualTo(Status.INPUT_HELD | Status.OUT_OF_RANGE);
            assertThat(forecaster.deviation(0)).isGreaterThan(deviation);
            deviation = forecaster.deviation(0);
            assertThat(forecaster.value(0)).isCloseTo(SERIES.value(row + 1), within(3 * deviation));
        }
        for (int row = FIRST + 12; row < 2 * FIRST; row++) {
            forecaster.forecast(new double[] {SERIES.value(row) + 3 * span});
        }
        assertThat(forecaster.value(0)).isCloseTo(SERIES.value(2 * FIRST) + 3 * span, within(span / 5));
    }

    @Test
    void aClockThatJittersOrIsSetBackAnHourBreaksNothing() {
        Random random = new Random(1);
        for (int row = FIRST; row < FIRST + 50; row++) {
            assertThat(forecaster.setTime(
                            SERIES.millis(row) + (long) (1400 * SERIES.periodSeconds * (random.nextDouble() - 0.5))))
                    .isZero();
            forecaster.forecast(new double[] {SERIES.value(row)});
        }
        assertThat(forecaster.setTime(SERIES.millis(FIRST + 49))).isEqualTo(-1);
        assertThat(forecaster.forecast(new double[] {SERIES.value(FIRST + 50)}) & Status.HISTORY_FILLING)
                .isZero();
        assertThat(SERIES.feed(forecaster, 0) & Status.HISTORY_FILLING).isNotZero();
    }

    @Test
    void inServiceItTakesTheTimeFromTheComputerUnlessSamplesPileUpOrBringTheirOwn() {
        long[] now = {0};
        ModelResponder responder = Responders.open(forecaster, () -> now[0], true);
        Forecaster expected = trained.copy();
        Frame frame = new Frame(responder.schema());
        Reply reply = new Reply(responder.schema());
        // Each sample's row, the row at whose time it arrives, and whether it says its time.
        int[][] samples = {{100, 100, 0}, {101, 101, 0}, {105, 105, 0}, {106, 105, 0}, {107, 107, 0}, {120, 107, 1}};
        for (int[] sample : samples) {
            now[0] = SERIES.millis(FIRST + sample[1]) + 1234;
            frame.values[0] = SERIES.value(FIRST + sample[0]);
            frame.values[1] = sample[2] == 1 ? SERIES.millis(FIRST + sample[0]) / 1000.0 : Double.NaN;
            responder.gap(0, false);
            responder.answer(frame, reply);

            assertThat(reply.status).isEqualTo(SERIES.feed(expected, FIRST + sample[0]));
            assertThat(reply.estimates).containsExactly(expected.value(0), expected.value(1));
        }
    }

    @Test
    void allocatesNothing() {
        ModelResponder responder = Responders.open(forecaster, System::currentTimeMillis, false);
        Frame frame = new Frame(responder.schema());
        Reply reply = new Reply(responder.schema());
        ModelImage image = new ModelImage(forecaster);
        long least = Long.MAX_VALUE;
        // Vector code allocates until it is compiled.
        for (int round = 0; round < 2000 && least > 0; round++) {
            long before = AllocationMeter.ofThisThread();
            for (int row = FIRST; row < FIRST + 500; row += row % 50 == 0 ? 3 : 1) {
                frame.values[0] = row % 17 == 0 ? Double.NaN : SERIES.value(row);
                frame.values[1] = SERIES.millis(row) / 1000.0;
                responder.answer(frame, reply);
            }
            image.capture(forecaster);
            least = Math.min(least, AllocationMeter.ofThisThread() - before);
        }
        assertThat(least).isZero();
    }
}
