package org.elmrt.hil;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.elmrt.cli.Cli;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scenarios on plants of several loops, all made from the one that is shipped. */
class CoupledPlantTest {
    @TempDir
    private static Path folder;

    private static String oven;
    private static Path model;

    @BeforeAll
    static void train() throws IOException {
        oven = Files.readString(Path.of("config/hil-coupled.toml"));
        model = folder.resolve("oven.elm");
        Path log = folder.resolve("steps.csv");
        Cli.run("simulate", write(oven), "--samples", 1500, "-o", log).ok();
        assertThat(log).content().startsWith("front,back,wall,heat1,heat2\n");
        Cli.run("train", log, "--target", "front,back,wall", "--command", "heat1,heat2", "--period", 2, "-o", model)
                .ok();
    }

    private static Path write(String scenario) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "oven", ".toml"), scenario);
    }

    private static Cli.Result hil(String scenario, Object... more) throws IOException {
        return Cli.run(Stream.concat(Stream.of("hil", write(scenario), "--model", model), Stream.of(more))
                .toArray());
    }

    private static String withPlant(String table) {
        return oven.substring(0, oven.indexOf("[plant]")) + "[plant]\n" + table
                + oven.substring(oven.indexOf("[controller]"));
    }

    private static String without(String table) {
        return oven.substring(0, oven.indexOf(table));
    }

    @Test
    void theModelStandsInForThePlantInBinaryFrames() throws IOException {
        Path page = folder.resolve("page.html");
        assertThat(hil(
                                "framing = 'binary'\n"
                                        + withPlant("model = 'oven.elm'\ncommand = [0, 100]\nrest-command = 40\n"),
                                "--report",
                                page)
                        .ok())
                .contains("pass  samples to settle (back)", "pass  beyond the kept range (wall)");
        assertThat(page).content().contains("Output (wall)", "Command (heat2)");
    }

    @Test
    void aProgramTakesAndGivesSeveralValues() throws IOException {
        Files.writeString(folder.resolve("oven.sh"), """
                while echo "wall:1,back:${b:-0},front:${a:-0}" && IFS=:, read -r first a second b; do
                    [ "$first $second" = "heat1 heat2" ] || exit
                done
                """);
        String table =
                "program = ['sh', 'oven.sh']\nperiod = 2\ncommand = [0, 100]\ncommand-name = ['heat1', 'heat2']\noutput-name = ['front', 'back', 'wall']\n";
        Path log = folder.resolve("echo.csv");
        Cli.run("simulate", write(withPlant(table)), "--samples", 2, "-o", log).ok();
        List<String> rows = Files.readAllLines(log);
        assertThat(rows.get(2)).startsWith(rows.get(1).substring("0,0,1,".length()) + ",1,");

        assertThat(hil(withPlant(table.replace("'oven.sh'", "'-c', 'echo front:1,back:2'")))
                        .err())
                .contains("gave no number for 'wall'");
    }

    @Test
    void aFaultStrikesOnlyTheChannelThatItNames() throws IOException {
        String loaded = without("[pass]")
                + "[pass]\nbeyond-keep = 5\n[[fault]]\nkind = 'load'\nat = 500\nfor = 100\nsize = 30\non = ";
        assertThat(hil(loaded + "'heat1'").out()).contains("pass  beyond the kept range (wall)");
        assertThat(hil(loaded + "'heat2'").out())
                .containsPattern("FAIL  beyond the kept range \\(wall\\).* at samples 50");
    }

    @Test
    void silenceMakesEveryCommandSafe() throws IOException {
        assertThat(hil(without("[pass]")
                                + "[pass]\n[[fault]]\nkind = 'silence'\nat = 100\nfor = 10\ntime-to-safe = 3\n")
                        .ok())
                .contains("pass  samples to safe in the silence fault at 100");
    }

    @Test
    void aProfileAndARelayAreJudged() throws IOException {
        Files.writeString(
                folder.resolve("ramp.csv"),
                "time_s,front_setpoint,back_setpoint\n0,116,120\n100,116,120\n700,150,135\n800,150,135\n");
        String scenario = without("[pass]").replaceFirst("(?m)^setpoints.*$", "")
                + "profile = 'ramp.csv'\nlevels = { heat2 = [0, 25, 50, 75, 100] }\nmin-hold = { heat2 = 4 }\n[pass]\nerror = { front = 0.5, back = 1.5 }\n";
        assertThat(hil(scenario).ok()).contains("pass  mean error (front)", "pass  levels left too soon (heat2)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            on = "back"          |                         | 'on' must be one of front, back, wall
            on = "back"          | on = "heat1"            | 'on' must be one of front, back, wall
            to = "wall"          | to = "back"             | no [[plant.path]] leads to 'wall'
            from = "heat1"       | from = "heat"           | 'from' must be one of heat1, heat2
            back = [130          | bak = [130              | no setting 'bak' here, only front, back, wall
            , heat2 = 0          |                         | --safe heat2=VALUE
            heat2 = [0, 100]     | heat2 = [0, 101]        | actuator 'heat2'
            command = [0, 100]   | command.heat1 = [0, 99] | the range of 'heat2'
            band = 1.5           | band = { wall = 1 }     | 'band' needs a setpoint for 'wall'
            keep = { wall = [    | keep = { roof = [       | --keep must be front=
            "back", "wall"]      | "back", "back"]         | up to 4 different names
            """)
    void aBadScenarioGetsOneLine(String good, String bad, String message) throws IOException {
        assertThat(hil(oven.replace(good, bad == null ? "" : bad)).refusal()).contains(message);
    }
}
