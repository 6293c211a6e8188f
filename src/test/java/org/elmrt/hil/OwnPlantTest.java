package org.elmrt.hil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.elmrt.cli.Cli;
import org.elmrt.control.plant.FreeRun;
import org.elmrt.offline.simulate.LagPlant;
import org.elmrt.offline.simulate.ModelPlant;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scenarios on plants that the user describes. */
class OwnPlantTest {
    private static final String CONTROLLER = "[controller]\nlimits = { heat = [0, 100] }\nsafe = { heat = 0 }\n";
    private static final String NAMES =
            "period = 1\ncommand = [0, 100]\nnoise = 0.05\noutput-name = 'temp'\ncommand-name = 'heat'\n";
    private static final String LAGS = NAMES + "gain = 0.8\nlags = [25]\ndead-time = 3\nrest-output = 20\n";
    private static final String SETTLES = "[pass]\nsettling = 100\nband = 1\n";

    @TempDir
    private Path folder;

    @Test
    void lagsFollowTheirStepResponse() {
        LagPlant plant = new LagPlant(
                List.of(new LagPlant.Transfer(0, 0, 2, List.of(10.0, 4.0), 2.5, false)),
                new double[] {1},
                new double[] {5},
                1);
        for (int second = 1; second <= 40; second++) {
            plant.advance(new double[] {4}, 0);
            double t = Math.max(0, second - 2.5);
            double exact = 5 + 6 * (1 - (10 * Math.exp(-t / 10) - 4 * Math.exp(-t / 4)) / 6);
            assertThat(plant.output(0)).isCloseTo(exact, within(0.01));
        }
    }

    @Test
    void aModelTrainedOnAPlantsLogStandsInForIt() throws IOException {
        Path log = folder.resolve("steps.csv");
        Path model = folder.resolve("oven.elm");
        Cli.run("simulate", scenario(LAGS, SETTLES), "-o", log).ok();
        Cli.run("train", log, "--target", "temp", "--command", "heat", "--period", 1, "-o", model)
                .ok();

        ModelPlant settled = new ModelPlant(new FreeRun(ModelFile.read(model), new double[] {50}));
        assertThat(settled.output(0)).isCloseTo(60, within(1.0));
        assertThat(Cli.run("hil", scenario("model = 'oven.elm'\ncommand = [0, 100]\n", SETTLES), "--model", model)
                        .ok())
                .contains("passed");
    }

    @Test
    void aProgramIsAPlant() throws IOException {
        Files.writeString(folder.resolve("oven.sh"), """
                echo starting
                y=20000
                while echo "temp:${y}e-3" && IFS=:. read -r name whole rest; do
                    y=$((y + (20000 + 800 * whole - y) / 25))
                done
                """);
        assertThat(Cli.run("hil", scenario(NAMES + "program = ['sh', 'oven.sh']\n", SETTLES))
                        .ok())
                .contains("passed");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "echo temp:1; read a; echo temp:2|at sample 2, the plant program 'sh' ended",
                "echo temp:1; sleep 60|printed no 'temp' within 2 s",
                "echo temp:nan|gave no number for 'temp'"
            })
    void aProgramThatFailsGetsOneLine(String script, String message) throws IOException {
        Cli.Result run =
                Cli.run("hil", scenario(NAMES + "timeout = 2\nprogram = ['sh', '-c', '" + script + "']\n", SETTLES));
        assertThat(run.err().lines().reduce((first, last) -> last).orElseThrow())
                .contains(message);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kind = 'load'\nsize = -15",
                "kind = 'dead-actuator'",
                "kind = 'stuck-actuator'",
                "kind = 'reversed-actuator'",
                "kind = 'loose'\nvalue = 20"
            })
    void eachFaultReachesThePlantAndAFailedCheckNamesItsSamples(String fault) throws IOException {
        String rest = "[pass]\nerror = 0.01\n[[fault]]\nat = 290\nfor = 300\n" + fault + "\n";
        double faulty = meanError(Cli.run("hil", scenario(LAGS, rest)).out());
        double sound = meanError(
                Cli.run("hil", scenario(LAGS, "[pass]\nerror = 0.01\n")).out());
        assertThat(faulty).isGreaterThan(1.05 * sound);
    }

    private static double meanError(String out) {
        Matcher line = Pattern.compile("FAIL  mean error: ([\\d.]+) \\(at most 0.01\\), at samples 0 to \\d+")
                .matcher(out);
        assertThat(line.find()).as(out).isTrue();
        return Double.parseDouble(line.group(1));
    }

    private Path scenario(String plant, String rest) throws IOException {
        return Files.writeString(
                Files.createTempFile(folder, "oven", ".toml"),
                "setpoints = [40, 65]\nhold = 300\n[plant]\n" + plant + CONTROLLER + rest);
    }
}
