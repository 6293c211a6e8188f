package org.elmrt.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.elmrt.cli.Cli;
import org.elmrt.offline.train.anomaly.DetectorTrainer;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lost frames and restarts, on a machine whose fault shows only against a slow mean of another channel. */
class InterruptionsTest {
    private static final double OVERHEATING = 6;

    private final Random random = new Random(1);
    private boolean running;
    private int phaseRows;
    private double warmth;
    private double excess;
    private final Detector detector = RandomSensors.train(
            List.of("current", "housing"),
            Stream.generate(this::next).limit(4000).toArray(double[][]::new),
            DetectorTrainer.USUAL_FALSE_ALARMS);

    private double[] next() {
        if (--phaseRows < 0) {
            running = !running;
            phaseRows = 50 + random.nextInt(150);
        }
        double load = running ? 1 : 0;
        warmth += (load - warmth) / 64;
        return new double[] {
            12 * load + 0.2 * random.nextGaussian(), 25 + 30 * warmth + excess + 0.2 * random.nextGaussian()
        };
    }

    /** The percentage of rows with an alarm, while the housing's excess creeps to a value. */
    private double alarms(int rows, double finalExcess, double lostShare, boolean asGaps) {
        int alarms = 0;
        for (int row = 0; row < rows; row++) {
            excess += (finalExcess - excess) / 20;
            double[] values = next();
            if (random.nextDouble() >= lostShare) {
                detector.judge(values);
            } else if (asGaps) {
                detector.gap(1);
            } else {
                detector.judge(new double[] {Double.NaN, values[1]});
            }
            alarms += detector.alarm() ? 1 : 0;
        }
        return 100.0 * alarms / rows;
    }

    @ParameterizedTest
    @CsvSource({"0.01, true", "0.03, true", "0.1, true", "0.03, false", "0.1, false"})
    void lostValuesNeitherHideAFaultNorRaiseAnAlarm(double lostShare, boolean asGaps) {
        assertThat(alarms(10_000, 0, lostShare, asGaps)).isLessThan(0.5);
        assertThat(alarms(5000, OVERHEATING, lostShare, asGaps)).isGreaterThan(98);
        alarms(300, 0, lostShare, asGaps);
        assertThat(alarms(2000, 0, lostShare, asGaps)).isLessThan(0.5);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 12, 25})
    void burstsOfLostFramesNeitherHideAFaultNorRaiseAnAlarm(int frames) {
        assertThat(alarmsBetweenBursts(100, 0, frames)).isLessThan(0.5);
        alarmsBetweenBursts(1, OVERHEATING, frames);
        assertThat(alarmsBetweenBursts(10, OVERHEATING, frames)).isGreaterThan(98);
    }

    private double alarmsBetweenBursts(int bursts, double finalExcess, int frames) {
        double sum = 0;
        for (int burst = 0; burst < bursts; burst++) {
            for (int frame = 0; frame < frames; frame++) {
                next();
            }
            detector.gap(frames);
            sum += alarms(250, finalExcess, 0, false);
        }
        return sum / bursts;
    }

    @Test
    void rowsThatADatedLogLacksDoNotHideAFault(@TempDir Path folder) throws IOException {
        StringBuilder log = new StringBuilder("time,current,housing\n");
        for (int row = 0; row < 5000; row++) {
            excess = OVERHEATING * Math.min(1, row / 100.0);
            double[] values = next();
            if (row % 100 != 50) {
                log.append(Instant.parse("2026-03-01T00:00:00Z").plusSeconds(row) + "," + values[0] + "," + values[1]
                        + "\n");
            }
        }
        ModelFile.write(folder.resolve("m.elm"), detector);
        String printed = Cli.run("replay", folder.resolve("m.elm"), Files.writeString(folder.resolve("log.csv"), log))
                .ok();
        assertThat(printed.lines().skip(1000)).hasSizeGreaterThan(3900).allMatch(line -> line.contains(",1,housing,"));
    }

    @Test
    void anAlarmOutlastsARestartAndEndsOnceTheRepairShows() {
        alarms(500, 0, 0, false);
        alarms(500, OVERHEATING, 0, false);
        detector.gap(0);
        assertThat(alarms(1000, OVERHEATING, 0, false)).isEqualTo(100);
        detector.gap(0);
        alarms(400, 0, 0, false);
        assertThat(alarms(1000, 0, 0, false)).isZero();
    }
}
