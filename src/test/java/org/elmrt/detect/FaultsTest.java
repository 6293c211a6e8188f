package org.elmrt.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.offline.simulate.DriftingSensor;
import org.elmrt.offline.train.anomaly.DetectorTrainer;
import org.elmrt.store.ModelImage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of fault on machines drawn at random. {@code -Delmrt.machines=100} prints the figures of docs/measurements.md. */
class FaultsTest {
    private static final int MACHINES = Integer.getInteger("elmrt.machines", 6);
    private static final int FIRST_SEED = Integer.getInteger("elmrt.seed", 0);
    private static final Map<Integer, byte[]> TRAINED = new HashMap<>();

    /** A trained detector at work on its machine. Sizes are in deviations of the channel. */
    private static final class Trial {
        final RandomSensors machine;
        final Detector detector;
        final Random random;
        final int follower;
        final int loner;

        Trial(int seed, boolean bent) {
            machine = bent ? new RandomSensors(seed) : new RandomSensors(seed).straight();
            double[][] log = machine.rows(2000);
            detector = (Detector) ModelImage.open(
                    TRAINED.computeIfAbsent(
                            2 * seed + (bent ? 1 : 0),
                            key -> bytes(
                                    RandomSensors.train(machine.names(), log, DetectorTrainer.USUAL_FALSE_ALARMS))),
                    "model");
            random = new Random(seed);
            follower = random.nextInt(machine.followers());
            loner = machine.channels() - 1;
            healthy(400);
        }

        Outcome run(int rows, int channel, ObjIntConsumer<double[]> fault) {
            int alarms = 0;
            int blamed = 0;
            double scores = 0;
            for (int t = 0; t < rows; t++) {
                double[] values = machine.next();
                fault.accept(values, t);
                detector.judge(values);
                scores += detector.score();
                alarms += detector.alarm() ? 1 : 0;
                blamed += detector.alarm() && detector.cause() == channel ? 1 : 0;
            }
            assertThat(scores).isFinite();
            return new Outcome(100.0 * alarms / rows, 100.0 * blamed / Math.max(1, alarms));
        }

        Outcome add(int rows, int channel, IntToDoubleFunction size) {
            return run(
                    rows, channel, (values, t) -> values[channel] += size.applyAsDouble(t) * machine.spread(channel));
        }

        double healthy(int rows) {
            return run(rows, 0, (values, t) -> {}).alarms;
        }

        /** Shifts every channel by its own share of the size. */
        ObjIntConsumer<double[]> season(IntToDoubleFunction size) {
            double[] shares = random.doubles(machine.channels(), 0.4, 1).toArray();
            return (values, t) ->
                    Arrays.setAll(values, c -> values[c] + shares[c] * size.applyAsDouble(t) * machine.spread(c));
        }
    }

    /** The percentage of rows with an alarm, and of those that blame the right channel. */
    private record Outcome(double alarms, double blamed) {}

    private static byte[] bytes(Detector detector) {
        ByteBuffer image = new ModelImage(detector).seal();
        return Arrays.copyOf(image.array(), image.limit());
    }

    static DoubleSummaryStatistics over(String what, DoubleStream percentages) {
        DoubleSummaryStatistics all = percentages.summaryStatistics();
        System.out.printf(
                "%-44s mean %6.2f %%, from %.2f to %.2f%n", what, all.getAverage(), all.getMin(), all.getMax());
        return all;
    }

    private static List<Trial> trials(boolean bent) {
        return IntStream.range(FIRST_SEED, FIRST_SEED + MACHINES)
                .mapToObj(seed -> new Trial(seed, bent))
                .toList();
    }

    private record Fault(String name, Function<Trial, Outcome> outcome) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Fault> faults() {
        return Stream.of(
                new Fault("a spike of 8", trial -> trial.add(1, trial.follower, t -> 8)),
                new Fault("a spike of 8 on a lone channel", trial -> trial.add(1, trial.loner, t -> -8)),
                new Fault("a step of 2", trial -> trial.add(30_000, trial.follower, t -> 2)),
                new Fault("a step of 6 on a lone channel", trial -> trial.add(30_000, trial.loner, t -> 6)),
                new Fault("noise of 1", trial -> trial.add(5000, trial.follower, t -> trial.random.nextGaussian())),
                new Fault("a frozen channel", trial -> {
                    double stuck = trial.machine.next()[trial.follower];
                    return trial.run(5000, trial.follower, (values, t) -> values[trial.follower] = stuck);
                }),
                new Fault("a missing channel", trial -> trial.add(5000, trial.loner, t -> Double.NaN)),
                new Fault("after a drift to 3 in 1,000 rows", trial -> {
                    trial.add(1000, trial.follower, t -> 3.0 * t / 1000);
                    return trial.add(10_000, trial.follower, t -> 3);
                }),
                new Fault("after a drift to 3 in 30,000 rows", trial -> {
                    trial.add(30_000, trial.follower, t -> -3.0 * t / 30_000);
                    return trial.add(10_000, trial.follower, t -> -3);
                }),
                new Fault("after wear to 8 in 30,000 rows on a lone channel", trial -> {
                    trial.add(30_000, trial.loner, t -> 8.0 * t / 30_000);
                    return trial.add(5000, trial.loner, t -> 8);
                }));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultKeepsItsAlarmForAsLongAsItLastsAndIsBlamedOnItsChannel(Fault fault) {
        List<Trial> trials = trials(true);
        List<Outcome> outcomes = trials.stream().map(fault.outcome).toList();
        DoubleSummaryStatistics alarms =
                over(fault + ": alarms", outcomes.stream().mapToDouble(Outcome::alarms));
        DoubleSummaryStatistics blamed = over("  right cause", outcomes.stream().mapToDouble(Outcome::blamed));
        trials.forEach(trial -> trial.healthy(100));
        DoubleSummaryStatistics after =
                over("  alarms once mended", trials.stream().mapToDouble(trial -> trial.healthy(1000)));
        assertThat(alarms.getMin()).isGreaterThan(99);
        assertThat(blamed.getAverage()).isGreaterThan(95);
        assertThat(after.getMax()).isLessThan(5);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSlowCreepRaisesTheAlarmWithinTheStatedRange(boolean lone) {
        List<Double> onsets = new ArrayList<>();
        DoubleStream alarms = trials(true).stream().mapToDouble(trial -> {
            int c = lone ? trial.loner : trial.follower;
            ChannelTests channel = trial.detector.tests().get(c);
            double least = trial.detector.leastCreepLimit(channel) / trial.machine.spread(c);
            double most = trial.detector.mostCreepLimit(channel) / trial.machine.spread(c);
            double end = (trial.random.nextBoolean() ? 1.1 : -1.1) * most;
            double onset = Math.abs(end);
            for (int stage = 1; stage <= 100; stage++) {
                double size = end * stage / 100;
                if (trial.add(400, c, t -> size).alarms > 50) {
                    onset = Math.min(onset, Math.abs(size));
                }
            }
            onsets.add(100 * (onset - least) / (most - least));
            return trial.add(5000, c, t -> end).alarms;
        });
        DoubleSummaryStatistics past = over("a creep 10 % past the range: alarms", alarms);
        DoubleSummaryStatistics within =
                over("  its first alarm, along the range", onsets.stream().mapToDouble(onset -> onset));
        assertThat(past.getAverage()).isGreaterThan(95);
        assertThat(within.getAverage()).isBetween(0.0, 70.0);
    }

    /** So slow and small a drift can pass for a season. */
    @Test
    void theRepairOfADriftThatWasFollowedIsNoFault() {
        DoubleStream alarms = trials(true).stream().mapToDouble(trial -> {
            trial.add(40_000, trial.follower, t -> -Math.min(1.5, t / 20_000.0));
            trial.healthy(100);
            return trial.healthy(3000);
        });
        assertThat(over("a followed drift of 1.5, mended: alarms", alarms).getMax())
                .isLessThan(5);
    }

    @Test
    void aSlowlyWanderingSensorHasFewAlarms() {
        DoubleStream alarms = IntStream.range(FIRST_SEED, FIRST_SEED + MACHINES).mapToDouble(seed -> {
            Detector detector = RandomSensors.train(
                    DriftingSensor.COLUMNS, DriftingSensor.trainingLog(3000, seed), DetectorTrainer.USUAL_FALSE_ALARMS);
            int count = 0;
            for (double[] row : DriftingSensor.trainingLog(20_000, ~seed)) {
                detector.judge(row);
                count += detector.alarm() ? 1 : 0;
            }
            return count / 200.0;
        });
        assertThat(over("a healthy gas sensor: alarms", alarms).getAverage()).isLessThan(0.4);
    }

    @Test
    void healthyRowsHaveAboutTheStatedShareOfAlarms() {
        DoubleSummaryStatistics alarms =
                over("healthy: alarms", trials(true).stream().mapToDouble(trial -> trial.healthy(20_000)));
        assertThat(alarms.getAverage()).isLessThan(0.2);
        assertThat(alarms.getMax()).isLessThan(1);
    }

    @Test
    void seasonsAreFollowed() {
        DoubleSummaryStatistics ofLoad = over(
                "the load swings by 3: alarms",
                trials(false).stream()
                        .mapToDouble(trial -> trial.run(
                                        60_000, 0, (values, t) -> trial.machine.setSeason(3 * Math.sin(t / 10_000.0)))
                                .alarms));
        DoubleSummaryStatistics ofSensors = over(
                "all sensors shift by up to 4: alarms",
                trials(false).stream()
                        .mapToDouble(trial -> trial.run(40_000, 0, trial.season(t -> t / 10_000.0)).alarms));
        DoubleSummaryStatistics ofBent = over(
                "the same on bent relations: alarms",
                trials(true).stream()
                        .mapToDouble(trial -> trial.run(40_000, 0, trial.season(t -> t / 10_000.0)).alarms));
        assertThat(Math.max(ofLoad.getAverage(), ofSensors.getAverage())).isLessThan(1);
        assertThat(ofBent.getAverage()).isLessThan(2);
    }

    @Test
    void aFaultOfALoneChannelDoesNotKeepTheOthersFromTheirSeason() {
        DoubleStream mended = trials(false).stream().mapToDouble(trial -> {
            ObjIntConsumer<double[]> season = trial.season(t -> t / 10_000.0);
            trial.run(20_000, 0, (values, t) -> {
                double sound = values[trial.loner];
                season.accept(values, t);
                values[trial.loner] = sound + 10 * trial.machine.spread(trial.loner);
            });
            return trial.run(5000, 0, (values, t) -> {
                        double sound = values[trial.loner];
                        season.accept(values, 20_000);
                        values[trial.loner] = sound;
                    })
                    .alarms;
        });
        assertThat(over("mended after a season: alarms", mended).getAverage()).isLessThan(5);
    }

    @Test
    void aSeasonIsNotBlamedForAFault() {
        DoubleStream blamed = trials(false).stream().mapToDouble(trial -> {
            ObjIntConsumer<double[]> season = trial.season(t -> t / 10_000.0);
            trial.run(30_000, 0, season);
            return trial.run(5000, trial.follower, (values, t) -> {
                        season.accept(values, 30_000);
                        values[trial.follower] -= Math.min(2, t / 200.0) * trial.machine.spread(trial.follower);
                    })
                    .blamed;
        });
        assertThat(over("a drift after a season: right cause", blamed).getAverage())
                .isGreaterThan(80);
    }

    @Test
    void aFaultIsNotLearnedWithTheSeasonInWhichItComes() {
        assertThat(over(
                                "a step of 2 in a season: alarms",
                                trials(false).stream().mapToDouble(trial -> {
                                    ObjIntConsumer<double[]> season = trial.season(t -> t / 20_000.0);
                                    trial.run(15_000, 0, season);
                                    return trial.run(20_000, 0, (values, t) -> {
                                                season.accept(values, 15_000 + t);
                                                values[trial.follower] -= 2 * trial.machine.spread(trial.follower);
                                            })
                                            .alarms;
                                }))
                        .getAverage())
                .isGreaterThan(99);
    }

    @ParameterizedTest
    @ValueSource(strings = {"step", "gain", "gain at a restart", "load", "noise", "frozen"})
    void aStateThatIsDeclaredNormalEndsTheAlarmAndTheNextFaultRaisesIt(String kind) {
        DoubleSummaryStatistics declared =
                over(kind + " declared normal: alarms", trials(true).stream().mapToDouble(trial -> {
                    int c = trial.follower;
                    double spread = trial.machine.spread(c);
                    double center = trial.detector.inputs().get(c).center();
                    ObjIntConsumer<double[]> state = (values, t) -> values[c] = switch (kind) {
                        case "step" -> values[c] + 4 * spread;
                        case "load" -> values[c];
                        case "gain", "gain at a restart" -> center + 2 * (values[c] - center);
                        case "noise" -> values[c] + spread * trial.random.nextGaussian();
                        default -> center;
                    };
                    trial.machine.setSeason(kind.equals("load") ? 6 : 0);
                    assertThat(trial.run(1000, c, state).alarms).isGreaterThan(20);
                    if (kind.endsWith("restart")) {
                        trial.detector.gap(0);
                    }
                    trial.detector.declareNormal();
                    double alarms = trial.run(5000, c, state).alarms;
                    assertThat(trial.run(500, c, (values, t) -> {
                                        state.accept(values, t);
                                        values[c] += (20 + 0.1 * trial.random.nextGaussian()) * spread;
                                    })
                                    .alarms)
                            .isGreaterThan(95);
                    return alarms;
                }));
        assertThat(declared.getAverage()).isLessThan(1);
        assertThat(declared.getMax()).isLessThan(5);
    }

    @Test
    void savingAndResumingGivesTheSameBitsAsAnUnbrokenRun() {
        Trial trial = new Trial(1, true);
        Detector resumed = (Detector) ModelImage.open(bytes(trial.detector), "model");
        for (int t = 0; t < 3000; t++) {
            double[] values = trial.machine.next();
            values[0] = t % 97 == 0 ? Double.NaN : values[0] + (t > 1000 ? 3 * trial.machine.spread(0) : 0);
            resumed = t % 7 == 0 ? (Detector) ModelImage.open(bytes(resumed), "model") : resumed;
            for (Detector detector : List.of(trial.detector, resumed)) {
                detector.followDeclaration(t >= 1500 ? 1 : 0);
                detector.judge(values);
            }
            assertThat(List.of(resumed.score(), resumed.cause()))
                    .isEqualTo(List.of(trial.detector.score(), trial.detector.cause()));
        }
        assertThat(bytes(resumed)).isEqualTo(bytes(trial.detector));
    }
}
