package org.elmrt.offline.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.elmrt.Tools;
import org.elmrt.api.Elm;
import org.elmrt.api.ElmWindow;
import org.elmrt.cli.Cli;
import org.elmrt.firmware.CortexM4;
import org.elmrt.learn.Estimator;
import org.elmrt.store.ModelFile;
import org.elmrt.window.Shaker;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The exported feature stage against the Java one. It prints what a Cortex-M4 needs. */
class WindowExportTest {
    @TempDir
    private Path folder;

    private final List<double[]> expected = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"--window 100 --hop 30 --missing=-99 | --double", "--window 16 --hop 40 | --memories=1"})
    void agreesWithJavaAsCAndCpp(String window, String option) throws IOException {
        Cli.Result export = export(window + " --nodes 0", 1500, option);
        Path input = play(option.equals("--double") ? -99 : Double.NaN, 700);
        for (List<String> compiler : List.of(CProgram.c99(), CProgram.cpp())) {
            Tools.run(
                    compiler,
                    CProgram.WARNINGS,
                    "-fsanitize=address,undefined",
                    "-fno-sanitize-recover=all",
                    folder.resolve("windows.c"),
                    "-o",
                    folder.resolve("program"),
                    "-lm");
            compare(Tools.run(folder.resolve("program"), input), export);
        }
    }

    @Test
    void runsOnACortexM4() throws IOException {
        Cli.Result export = export("--window 1024 --inputs x", 50_000, "--memories=3");
        double[] last = compare(CortexM4.run(folder.resolve("windows.c"), play(Double.NaN, 3 * 1024)), export);
        CortexM4.Size size = CortexM4.size(folder.resolve("windows.c"), "-DBARE");
        System.out.printf(
                "%d features: %.0f instructions for the window and %.0f for the step; %s%n",
                last.length - 4, last[last.length - 2], last[last.length - 1], size);
        assertThat(last[last.length - 2]).isBetween(20_000.0, 200_000.0);
        int stated = Pattern.compile("(?:32-bit|window): (\\d+)")
                .matcher(export.err())
                .results()
                .mapToInt(bytes -> Integer.parseInt(bytes.group(1)))
                .sum();
        assertThat(size.ramBytes()).isBetween(stated - 64, stated + 1024);
    }

    private Cli.Result export(String training, int rowsPerState, String option) throws IOException {
        Path log = new Shaker(1).log(folder.resolve("log.csv"), rowsPerState, 3);
        Cli.run(Stream.concat(
                                Stream.of("train", log, "--target", "state", "-o", folder.resolve("m.elm")),
                                Stream.of(training.split(" ")))
                        .toArray())
                .ok();
        if (option.equals("--memories=1")) {
            Estimator trained = ModelFile.read(folder.resolve("m.elm"));
            ModelFile.write(
                    folder.resolve("m.elm"), trained.with(trained.adaptation().withMemories(1)));
        }
        CProgram.copyResource("windows.c", folder);
        Cli.Result export = Cli.run("export", folder.resolve("m.elm"), "-o", folder.resolve("model.h"), option);
        export.ok();
        return export;
    }

    /** Writes each state's samples with a gap between them and one missing, and notes what Java makes of them. */
    private Path play(double missing, int rowsPerState) throws IOException {
        Elm elm = Elm.load(folder.resolve("m.elm"));
        ElmWindow window = elm.window();
        Shaker machine = new Shaker(2);
        List<String> lines = new ArrayList<>();
        for (int state = 0; state < 3; state++) {
            for (int row = 0; row < rowsPerState + 7; row++) {
                double[] sample =
                        Arrays.copyOf(machine.sample(state), window.channels().size());
                sample[0] = state == 1 && row == 5 ? missing : sample[0];
                lines.add("s "
                        + Arrays.stream(sample).mapToObj(value -> value + " ").collect(Collectors.joining()) + state);
                if (window.add(sample)) {
                    double answer = elm.predict(window.features());
                    expected.add(
                            DoubleStream.concat(Arrays.stream(window.features()), DoubleStream.of(answer, elm.status()))
                                    .toArray());
                    elm.learn(state);
                }
            }
            lines.add("g");
            window.gap();
        }
        assertThat(expected).anyMatch(line -> Double.isNaN(line[0]));
        return Files.write(folder.resolve("samples.txt"), lines);
    }

    /** Returns the last line. */
    private double[] compare(String printed, Cli.Result export) {
        List<double[]> lines = printed.replaceAll("-?nan", "NaN")
                .lines()
                .map(line -> Arrays.stream(line.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
        assertThat(export.err()).contains("The window: " + (int) lines.get(0)[0] + " more bytes of RAM");
        assertThat(lines).hasSize(expected.size() + 1);
        for (int window = 0; window < expected.size(); window++) {
            double[] java = expected.get(window);
            assertThat(Arrays.copyOf(lines.get(window + 1), java.length)).containsExactly(java, within(1e-4));
        }
        return lines.get(lines.size() - 1);
    }
}
