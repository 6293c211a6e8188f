package org.elmrt.offline.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.elmrt.Tools;
import org.elmrt.cli.Cli;
import org.elmrt.learn.Adaptation;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Activation;
import org.elmrt.model.Channel;
import org.elmrt.model.HiddenLayer;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.elmrt.model.TimeBasis;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportCommandTest {
    private static final Channel X = Channel.numeric("x", 0, 1, -1, 1);
    private static final Channel Y = Channel.numeric("y", 0, 1, -1, 1);

    @TempDir
    private Path folder;

    @Test
    void namesFromTheDataStayText() throws IOException {
        List<String> names = List.of(
                "*/ int broken; /*",
                "quote\" back\\",
                "??/",
                "two\nlines",
                "${weights} NAME_X name_t $1",
                "°C \u202e1",
                "//");
        List<Channel> inputs =
                names.stream().map(name -> Channel.numeric(name, 0, 1, -1, 1)).toList();
        Path file = write(blank(Signals.of(inputs, List.of(Channel.categorical("#error", names)))));
        Cli.run("export", file, "-o", folder.resolve("model.h")).ok();
        Path main = Files.writeString(folder.resolve("main.c"), """
                #include <stdio.h>
                #include "model.h"
                #include "model.h"
                int main(void) {
                    const char *inputs[] = MODEL_INPUT_NAMES, *labels[] = MODEL_TARGET_0_LABELS;
                    for (int i = 0; i < MODEL_INPUTS; i++) printf("%s|%s|", inputs[i], labels[i]);
                    return 0;
                }
                """);

        Tools.run(CProgram.c99(), CProgram.WARNINGS, main, "-o", folder.resolve("main"), "-lm");

        assertThat(Tools.run(folder.resolve("main")))
                .isEqualTo(String.join(
                        "", names.stream().map(name -> name + "|" + name + "|").toList()));
    }

    @Test
    void aModelOfItsOwnPastAloneLearns() throws IOException {
        Estimator estimator =
                blank(new Signals(List.of(), List.of(Y), List.of(new Tap(0, 1)), 1, Signals.NO_COMMAND, 0));
        Script script = new Script();
        for (int row = 0; row < 20; row++) {
            script.predict();
            script.learn(0, 0.125);
        }

        List<double[]> lines = new CProgram(folder)
                .add("m", write(estimator))
                .compile(CProgram.c99(), "-O2")
                .predictions("m", script);

        assertThat(lines.get(19)[0])
                .isCloseTo(script.playOn(estimator).get(38)[0], within(1e-6))
                .isPositive();
    }

    @Test
    void refusesWhatWouldNotCompileOrWouldBeWrong() throws IOException {
        Estimator estimator = blank(Signals.of(List.of(X), List.of(Y)));
        Path file = write(estimator);
        Path header = folder.resolve("model.h");
        assertThat(Cli.run("export", file, "--name", "2 fast", "-o", header).refusal())
                .contains("cannot name C code");
        assertThat(Cli.run("export", file, "--name", "pid", "-o", header).refusal())
                .contains("pid_t");
        assertThat(Cli.run("export", file, "--max-age", -1, "-o", header).refusal())
                .contains("--max-age");
        assertThat(Cli.run("export", file, "--format", "json", "--double").refusal())
                .contains("--format c");
        assertThat(Cli.run("export", file, "-o", file).refusal()).contains("replace the input");

        estimator.readout().setWeight(0, 1, 1e7);
        assertThat(Cli.run("export", write(estimator), "-o", header).refusal()).contains("--ridge");
        assertThat(Cli.run("export", file, "--double").ok()).contains("1.0E7");

        Channel offset = Channel.numeric("counter", 1e9, 10, 1e9 - 20, 1e9 + 20);
        write(blank(Signals.of(List.of(offset), List.of(Y))));
        assertThat(Cli.run("export", file, "-o", header).refusal()).contains("'counter'");
        assertThat(header).doesNotExist();
    }

    /** The recipe of docs/json-export.md, on nothing but the JSON. */
    @Test
    void jsonHoldsAllThatAPredictionAndItsDeviationNeed() throws IOException {
        Path file = new Plant().train(folder, "--method relm --target y --inputs a,b --nodes 5 --activation tanh");
        Cli.run("export", file, "-o", folder.resolve("model.json")).ok();
        JsonNode json = new ObjectMapper().readTree(folder.resolve("model.json").toFile());
        double[] raw = {0.25, 104};

        List<Double> g = new ArrayList<>(List.of(1.0));
        for (JsonNode regressor : json.get("regressors")) {
            int source = regressor.get("source").asInt();
            JsonNode input = json.get("inputs").get(source);
            g.add((raw[source] - input.get("center").asDouble())
                    * input.get("gain").asDouble());
        }
        JsonNode hidden = json.at("/hidden/weights/0");
        for (int node = 0; node < json.at("/hidden/nodes").asInt(); node++) {
            double sum = 0;
            for (int row = 0; row < hidden.size(); row++) {
                sum += hidden.get(row).get(node).asDouble() * g.get(row);
            }
            g.add(Math.tanh(sum));
        }
        double scaled = 0;
        double spread = 1;
        for (int j = 0; j < g.size(); j++) {
            scaled += json.at("/readout/weights/0/" + j).asDouble() * g.get(j);
            double f = g.get(j);
            for (int i = 0; i < j; i++) {
                f += json.at("/learner/u/" + j + "/" + i).asDouble() * g.get(i);
            }
            spread += json.at("/learner/d/" + j).asDouble() * f * f;
        }

        Estimator estimator = ModelFile.read(file);
        estimator.predict(raw);
        double gain = json.at("/targets/0/gain").asDouble();
        assertThat(json.at("/targets/0/center").asDouble() + scaled / gain)
                .isCloseTo(estimator.estimate(0), within(1e-9));
        assertThat(Math.sqrt(json.at("/readout/noise/0").asDouble() * spread) / gain)
                .isCloseTo(estimator.deviation(0), within(1e-9));
        assertThat(Cli.run("export", file, "--format", "json", "--predict-only").ok())
                .contains("readout")
                .doesNotContain("learner");
    }

    private static Estimator blank(Signals signals) {
        HiddenLayer none = new HiddenLayer(Activation.SIGMOID, signals.taps().size(), 0, 1, new double[0]);
        Model model = new Model(signals, none, TimeBasis.CONSTANT, true, Map.of());
        return Estimator.blank(model, Adaptation.usual(model));
    }

    private Path write(Estimator estimator) throws IOException {
        ModelFile.write(folder.resolve("model.elm"), estimator);
        return folder.resolve("model.elm");
    }
}
