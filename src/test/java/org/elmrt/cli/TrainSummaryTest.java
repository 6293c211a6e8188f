package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainSummaryTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"auto", "relm"})
    void everyMethodEndsWithItsErrorBesideTheYardsticks(String method) throws IOException {
        Cli.Result result = train(parabola(), "--method", method);

        assertThat(result.ok())
                .containsPattern(
                        "y: +RMSE 0\\.0[0-2]\\d*; frozen 0\\.0\\d+; linear 0\\.[23]\\d*; last reference 0\\.[34]")
                .containsPattern("size: +\\d+ nodes? on 1 value, \\d+ coefficients")
                .containsPattern("step: +[\\d.]+ us");
        assertThat(result.err()).doesNotContain("warning");
    }

    @Test
    void anInputThatCopiesTheTargetIsNamed() throws IOException {
        Path log = log("x,fahrenheit,y", 200, i -> {
            double y = random.nextDouble(30);
            return noise(1) + "," + (32 + 1.8 * y + noise(0.01)) + "," + y;
        });

        assertThat(train(log).err())
                .contains("warning: the input 'fahrenheit' is nearly a copy of 'y'")
                .doesNotContain("'x'");
    }

    @Test
    void aModelThatLosesToAYardstickIsToldSo() throws IOException {
        Path wave = log("x,y", 300, i -> noise(1) + "," + Math.sin(i / 9.0));
        assertThat(train(wave, "--method", "relm").err()).contains("does not beat repeating the last reference");

        Path line = log("x,y", 60, i -> i % 13 + noise(1) + "," + (i % 13 + noise(3)));
        assertThat(train(line, "--method", "elm", "--nodes", 30).err()).contains("does not beat a linear one");
        assertThat(train(line).err()).contains("the model is linear").doesNotContain("does not beat a linear one");

        assertThat(train(parabola(), "--forgetting", 0.5, "--bias-drift", 10).err())
                .contains("worse learning than frozen");
    }

    @Test
    void anyMethodCanHaveItsLagsChosen() throws IOException {
        double[] x = random.doubles(409).toArray();
        Path log = log("x,y", 400, i -> x[i + 9] + "," + (x[i] + noise(0.01)));

        assertThat(train(log, "--method", "relm", "--lags", "auto").ok()).containsPattern("lags: +x (\\d+,)?9\\b");
    }

    @Test
    void aRareClassCountsEvenInAFileSortedByClass() throws IOException {
        Path log = log(
                "x,shift,y",
                600,
                i -> (i < 12 ? 3 : 0) + noise(0.7) + (i % 2 == 0 ? ",day" : ",night") + (i < 12 ? ",fault" : ",ok"));

        assertThat(train(log).ok()).containsPattern("y: +accuracy 9\\d");

        Path rows = Files.writeString(folder.resolve("new.csv"), "x,shift\n0.5,day\n2.6,night\n");
        assertThat(Cli.run("predict", model(), rows).ok().lines().skip(1).map(line -> line.split(",")[0]))
                .containsExactly("ok", "fault");
    }

    @Test
    void aStepBudgetThatAnyModelMeetsLeavesTheChoiceAlone() throws IOException {
        Path log = parabola();
        train(log, "--max-nodes", 2).ok();
        long free = ModelFile.read(model()).lineage();

        train(log, "--max-nodes", 2, "--step-budget", "500ms").ok();

        assertThat(ModelFile.read(model()).lineage()).isEqualTo(free);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    --step-budget 0.1ns      | the smallest model's step takes
                    --step-budget fast       | takes a time such as 20us
                    --lags some              | a whole number or auto
                    --nodes 2 --max-nodes 3  | not both
                    --nodes 4000             | refines at most 1500 weights
                    --scaling range          | does not use --scaling
                    --output-bases 3         | use --method elm-tv
                    --method relm --free-run | does not use --free-run
                    """)
    void wrongUseIsRefusedAndWritesNothing(String options, String message) throws IOException {
        assertThat(train(parabola(), (Object[]) options.split(" ", -1)).refusal())
                .contains(message);
        assertThat(model()).doesNotExist();
    }

    private Path parabola() throws IOException {
        return log("x,y", 300, i -> {
            double x = random.nextDouble(-1, 1);
            return x + "," + (x * x + noise(0.01));
        });
    }

    private double noise(double deviation) {
        return deviation * random.nextGaussian();
    }

    private Path log(String header, int rows, IntFunction<String> row) throws IOException {
        List<String> lines = Stream.concat(
                        Stream.of(header), IntStream.range(0, rows).mapToObj(row))
                .toList();
        return Files.write(folder.resolve("log.csv"), lines);
    }

    private Path model() {
        return folder.resolve("model.elm");
    }

    private Cli.Result train(Path log, Object... options) {
        return Cli.run(Stream.concat(Stream.of("train", log, "--target", "y", "-o", model()), Stream.of(options))
                .toArray());
    }
}
