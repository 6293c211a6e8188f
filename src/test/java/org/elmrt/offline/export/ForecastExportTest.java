package org.elmrt.offline.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.Tools;
import org.elmrt.cli.Cli;
import org.elmrt.firmware.CortexM4;
import org.elmrt.forecast.Forecaster;
import org.elmrt.forecast.RandomSeries;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The exported forecaster against the Java one. It prints the Cortex-M4 figures of docs/measurements.md. */
class ForecastExportTest {
    @TempDir
    private Path folder;

    private final List<double[]> expected = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"2, --double, 1e-4", "3, --memories=1, 1e-2", "4, --predict-only, 1e-3"})
    void agreesWithJavaAsCAndCpp(long seed, String option, double tolerance) throws IOException {
        RandomSeries series = new RandomSeries(seed);
        export(series, option, "--ahead", "1,5,50", "--nodes", 2, "--missing", -99);
        Path input = play(series, option);
        for (List<String> compiler : List.of(CProgram.c99(), CProgram.cpp())) {
            Tools.run(
                    compiler,
                    CProgram.WARNINGS,
                    "-fsanitize=address,undefined",
                    "-fno-sanitize-recover=all",
                    folder.resolve("forecasts.c"),
                    "-o",
                    folder.resolve("program"),
                    "-lm");
            compare(Tools.run(folder.resolve("program"), input), tolerance, !option.equals("--predict-only"));
        }
    }

    @Test
    void runsOnACortexM4() throws IOException {
        RandomSeries series = new RandomSeries(2);
        String said = export(series, "--name=model", "--ahead", "1,6,24", "--nodes", 4, "--missing", -99);
        List<double[]> lines = compare(CortexM4.run(folder.resolve("forecasts.c"), play(series, "")), 2e-2, true);
        CortexM4.Size size = CortexM4.size(folder.resolve("forecasts.c"), "-DBARE");
        System.out.printf("%.0f instructions for a row; %s%n", lines.get(lines.size() - 1)[7], size);

        int stated = Integer.parseInt(said.replaceAll("(?s).*?about (\\d+) bytes of RAM.*", "$1"));
        assertThat(size.ramBytes()).isBetween(stated - 64, stated + 1024);
    }

    /** Trains on the series, a number that leads it, and a label. Returns what the export says. */
    private String export(RandomSeries series, String option, Object... training) throws IOException {
        Path log = Files.write(
                folder.resolve("log.csv"),
                Stream.concat(
                                Stream.of((series.dated ? "time," : "") + "lead,shift,y"),
                                IntStream.range(0, series.trainingRows)
                                        .mapToObj(row ->
                                                (series.dated ? Instant.ofEpochMilli(series.millis(row)) + "," : "")
                                                        + values(series, row)[0] + ",s" + row % 3 + ","
                                                        + series.value(row)))
                        .toList());
        Cli.run(Stream.concat(
                                Stream.of("train", log, "--target", "y", "-o", folder.resolve("m.elm")),
                                Stream.of(training))
                        .toArray())
                .ok();
        CProgram.copyResource("forecasts.c", folder);
        Cli.Result export = Cli.run("export", folder.resolve("m.elm"), "-o", folder.resolve("model.h"), option);
        export.ok();
        return export.err();
    }

    private static double[] values(RandomSeries series, int row) {
        return new double[] {(float) (series.value(row + 1) + series.value(row / 2)), row % 3, (float) series.value(row)
        };
    }

    /** Writes rows with missing and wild values, short and long gaps, a frozen stretch and a clock set back, and notes what Java makes of them. */
    private Path play(RandomSeries series, String option) throws IOException {
        Forecaster opened = (Forecaster) ModelFile.open(folder.resolve("m.elm"));
        Forecaster java = option.equals("--memories=1")
                ? opened.with(h -> opened.learners().get(h).adaptation().withMemories(1))
                : opened;
        java.setLearning(!option.equals("--predict-only"));
        int[] gaps = {1, 3, 30, -1, 10 * series.cycle};
        List<String> lines = new ArrayList<>();
        for (int step = 1, row = series.trainingRows; step <= 900; step++, row++) {
            int missed = step % 100 == 0 && step / 100 <= gaps.length ? gaps[step / 100 - 1] : 0;
            row += missed;
            if (!series.dated && missed != 0) {
                lines.add("g " + Math.max(0, missed));
                java.gap(Math.max(0, missed));
            }
            if ((step == 150 || step == 350) && !option.equals("--predict-only")) {
                java.setLearning(step == 350);
                lines.add("l " + (step == 350 ? 1 : 0));
            }
            double[] values = values(series, row);
            values[step % 3] =
                    step % 41 == 0 ? Double.NaN : step % 67 == 0 ? 1e7 : step % 89 == 0 ? -99 : values[step % 3];
            lines.add("r " + series.millis(row) / 1000 + " " + values[0] + " " + values[1] + " " + values[2]);
            java.setTime(series.millis(row));
            int status = java.forecast(values);
            expected.add(new double[] {
                status,
                java.value(0),
                java.deviation(0),
                java.value(1),
                java.deviation(1),
                java.value(2),
                java.deviation(2)
            });
        }
        return Files.write(folder.resolve("rows.txt"), lines);
    }

    /** The tolerance is in deviations. */
    private List<double[]> compare(String printed, double tolerance, boolean hasDeviations) {
        List<double[]> lines = printed.lines()
                .map(line -> Arrays.stream(line.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
        assertThat(lines).hasSameSizeAs(expected);
        for (int row = 0; row < lines.size(); row++) {
            double[] java = expected.get(row);
            assertThat(lines.get(row)[0]).as("status of row %d", row).isEqualTo(java[0]);
            for (int i = 1; i < java.length; i += hasDeviations ? 1 : 2) {
                assertThat(lines.get(row)[i])
                        .as("value %d of row %d", i, row)
                        .isCloseTo(java[i], within(tolerance * java[i + i % 2]));
            }
        }
        return lines;
    }
}
