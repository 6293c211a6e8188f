package org.elmrt.offline.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.elmrt.Tools;
import org.elmrt.api.ElmDetector;
import org.elmrt.cli.Cli;
import org.elmrt.detect.Detector;
import org.elmrt.detect.RandomSensors;
import org.elmrt.firmware.CortexM4;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The exported detector against the Java one. It prints the Cortex-M4 figures of docs/measurements.md. */
class DetectorExportTest {
    private static final double CODE = -9999;

    @TempDir
    private Path folder;

    private final List<double[]> expected = new ArrayList<>();
    private final RandomSensors machine = new RandomSensors(3);
    private final List<String> steps = new ArrayList<>();
    private ElmDetector detector;
    private int row;
    private boolean stopped;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"mode,s0,s1,s2,s3,s4 | true", "s0 | false"})
    void inDoubleItAgreesWithJavaAsCAndCpp(String inputs, boolean related) throws IOException {
        Cli.Result export = export(inputs, "--double");
        assertThat(Files.readString(folder.resolve("model.h")).contains("MODEL_RELATIONS 0"))
                .isNotEqualTo(related);
        wearAndStop();
        Path input = play(12_000);
        for (List<String> compiler : List.of(CProgram.c99(), CProgram.cpp())) {
            Tools.run(
                    compiler,
                    CProgram.WARNINGS,
                    "-fsanitize=address,undefined",
                    "-fno-sanitize-recover=all",
                    folder.resolve("judge.c"),
                    "-o",
                    folder.resolve("program"),
                    "-lm");
            List<double[]> lines = parse(Tools.run(folder.resolve("program"), input), export);
            for (int i = 0; i < lines.size(); i++) {
                assertThat(Arrays.copyOf(lines.get(i), 4))
                        .as("sample %d", i)
                        .containsExactly(expected.get(i), within(1e-5 * (1 + expected.get(i)[0])));
            }
        }
    }

    @Test
    void inFloatOnACortexM4ItRaisesTheSameAlarms() throws IOException {
        Cli.Result export = export("s0,s1,s2,s3,s4", "--format=c");
        List<double[]> lines = parse(CortexM4.run(folder.resolve("judge.c"), play(3000)), export);
        long same = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i)[1] == expected.get(i)[1]
                                && Math.abs(lines.get(i)[0] / expected.get(i)[0] - 1) < 0.02
                        || lines.get(i)[0] == expected.get(i)[0])
                .count();
        DoubleSummaryStatistics instructions =
                lines.stream().mapToDouble(line -> line[4]).summaryStatistics();
        System.out.printf(
                "%d of %d alike; %.0f instructions a sample, at most %.0f; %s%n",
                same,
                lines.size(),
                instructions.getAverage(),
                instructions.getMax(),
                CortexM4.size(folder.resolve("judge.c"), "-DBARE"));
        assertThat(same).isGreaterThan(lines.size() * 99L / 100);
    }

    @Test
    void compilesForAnUno() throws IOException {
        export("s0,s2", "--format=c");
        Tools.run(
                Tools.require("avr-gcc", "gcc-avr avr-libc"),
                "-mmcu=atmega328p",
                "-std=c99",
                "-Os",
                "-DBARE",
                CProgram.WARNINGS,
                folder.resolve("judge.c"),
                "-o",
                folder.resolve("uno.elf"),
                "-lm");
        assertThat(folder.resolve("uno.elf")).exists();
    }

    @Test
    void theJsonHoldsEachChannelsThresholdsAndRelation() throws IOException {
        export("s0,s2", "--format=c");
        JsonNode json = new ObjectMapper()
                .readTree(Cli.run("export", folder.resolve("m.elm"), "--format", "json")
                        .ok());
        Detector trained = (Detector) ModelFile.open(folder.resolve("m.elm"));
        JsonNode second = json.get("watched").get(1);
        assertThat(second.get("own").get("jump_limit").asDouble())
                .isEqualTo(trained.tests().get(1).own().baseline().jumpLimit());
        assertThat(second.get("regressors").get(0).get(0).asInt()).isZero();
        assertThat(second.get("weights").size())
                .isEqualTo(1
                        + second.get("regressors").size()
                        + second.get("hidden").get("nodes").asInt());
    }

    @Test
    void theJsonSaysWhichChannelsRest() throws IOException {
        export("s0,s1,s4", "--format=c");
        JsonNode watched = new ObjectMapper()
                .readTree(Cli.run("export", folder.resolve("m.elm"), "--format", "json")
                        .ok())
                .get("watched");
        Detector trained = (Detector) ModelFile.open(folder.resolve("m.elm"));
        assertThat(watched.get(0).has("rest_value")).isFalse();
        assertThat(watched.get(2).get("rest_value").asDouble())
                .isEqualTo(trained.tests().get(2).restValue());
        assertThat(watched.findValues("own"))
                .extracting(own -> own.get("rests").asBoolean())
                .containsExactly(false, false, true);
    }

    /** Every 300 rows the mode changes, and with it the level of s1. In one mode s4 reads 0, as in a stop. */
    private double[] next() {
        double[] values = machine.next();
        int mode = stopped ? 0 : row++ / 300 % 2;
        values[4] = mode * (values[4] + 100 * machine.spread(4));
        values[1] += 2 * mode * machine.spread(1);
        return DoubleStream.concat(DoubleStream.of(mode), Arrays.stream(values, 0, 5))
                .toArray();
    }

    private Cli.Result export(String inputs, String option) throws IOException {
        StringBuilder log = new StringBuilder("mode,s0,s1,s2,s3,s4\n");
        for (int i = 0; i < 1800; i++) {
            double[] values = next();
            log.append(values[0] == 0 ? "low" : "high");
            Arrays.stream(values, 1, 6).forEach(value -> log.append(',').append(value));
            log.append('\n');
        }
        Path model = folder.resolve("m.elm");
        Cli.run(
                        "train",
                        Files.writeString(folder.resolve("log.csv"), log),
                        "--anomaly",
                        "--inputs",
                        inputs,
                        "--missing=-9999",
                        "-o",
                        model)
                .ok();
        detector = ElmDetector.load(model);
        CProgram.copyResource("judge.c", folder);
        Cli.Result export = Cli.run("export", model, "-o", folder.resolve("model.h"), option);
        export.ok();
        return export;
    }

    /** A drift so slow that it is followed, its repair, and a stop far longer than the log's. */
    private void wearAndStop() {
        samples(12_000, (x, i) -> x + i * machine.spread(0) / 2000);
        samples(300, (x, i) -> x);
        assertThat(detector.alarm()).isFalse();
        stopped = true;
        samples(1500, (x, i) -> x);
        stopped = false;
    }

    /** Every kind of fault and order, then a season; and notes what Java makes of them. */
    private Path play(int seasonRows) throws IOException {
        double spread = machine.spread(0);
        Random random = new Random(1);
        samples(400, (x, i) -> i == 350 ? x + 20 * spread : x);
        samples(200, (x, i) -> i < 100 ? x + 3 * spread : x);
        samples(200, (x, i) -> i < 100 ? x + spread * random.nextGaussian() : x);
        samples(200, (x, i) -> i < 30 ? 1 : i == 60 ? CODE : i > 100 && i < 120 ? Double.NaN : i == 150 ? 1e30 : x);
        for (int missed : new int[] {2, 0}) {
            steps.add("g " + missed);
            detector.gap(missed);
            samples(100, (x, i) -> x);
        }
        samples(600, (x, i) -> x + i * spread / 200);
        for (int missed : new int[] {12, 0}) {
            steps.add("g " + missed);
            detector.gap(missed);
            samples(50, (x, i) -> x + 3 * spread);
        }
        samples(200, (x, i) -> x);
        for (int on : new int[] {0, 1}) {
            steps.add("l " + on);
            detector.setLearning(on == 1);
            samples(50, (x, i) -> x + 4 * spread);
        }
        steps.add("g 0");
        detector.gap(0);
        steps.add("n");
        detector.declareNormal();
        samples(seasonRows, (x, i) -> {
            machine.setSeason(i / 4000.0);
            return x + 4 * spread;
        });
        assertThat(expected).anyMatch(line -> line[1] == 1).anyMatch(line -> line[1] == 0);
        return Files.write(folder.resolve("steps.txt"), steps);
    }

    /** {@code fault} changes s0, given the sample's number. */
    private void samples(int count, DoubleBinaryOperator fault) {
        List<String> names = List.of("mode", "s0", "s1", "s2", "s3", "s4");
        for (int i = 0; i < count; i++) {
            double[] all = next();
            all[1] = fault.applyAsDouble(all[1], i);
            double[] inputs = detector.inputs().stream()
                    .mapToDouble(input -> (float) all[names.indexOf(input.name())])
                    .toArray();
            steps.add(Arrays.stream(inputs)
                    .mapToObj(value -> " " + (float) value)
                    .collect(Collectors.joining("", "s", "")));
            expected.add(new double[] {
                detector.judge(inputs),
                detector.alarm() ? 1 : 0,
                detector.inputs().indexOf(detector.cause()),
                detector.status()
            });
        }
    }

    private List<double[]> parse(String printed, Cli.Result export) {
        List<double[]> lines = printed.lines()
                .map(line -> Arrays.stream(line.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
        assertThat(export.err()).contains((int) lines.get(0)[0] + " bytes of RAM");
        assertThat(lines).hasSize(expected.size() + 1);
        return lines.subList(1, lines.size());
    }
}
