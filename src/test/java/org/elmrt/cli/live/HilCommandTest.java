package org.elmrt.cli.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.elmrt.cli.Cli;
import org.elmrt.hil.board.BoardFraming;
import org.elmrt.link.NullModem;
import org.elmrt.offline.report.Browser;
import org.elmrt.offline.simulate.Benchmark;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Element;

class HilCommandTest {
    private static final String STEP = """
            plant = "heater"
            setpoints = [52]
            samples = 150
            [controller]
            limits = { u = [0, 100] }
            safe = { u = 0 }
            [pass]
            error = 5
            """;
    private static final Map<Benchmark, Path> MODELS = new HashMap<>();

    @TempDir
    private static Path folder;

    static Stream<Path> shipped() throws IOException {
        return Files.list(Path.of("config"))
                .filter(file -> file.getFileName().toString().startsWith("hil-"));
    }

    @ParameterizedTest
    @MethodSource("shipped")
    void everyShippedScenarioPasses(Path file) {
        Benchmark plant = ScenarioFile.read(file, null).scenario().plant().benchmark();
        Cli.Result result = plant != null ? Cli.run("hil", file, "--model", model(plant)) : Cli.run("hil", file);

        assertThat(result.status()).as(result.out() + result.err()).isZero();
    }

    @Test
    void aFailingScenarioFailsAndSaysWhyInEveryOutput() throws Exception {
        Path file = Files.writeString(
                folder.resolve("<b>&\u0001.toml"), STEP + "settling = 2\nband = 1\n" + fault("silence", 100));
        Path junit = folder.resolve("junit.xml");
        Path page = folder.resolve("page.html");

        Cli.Result result =
                Cli.run("hil", file, "--model", model(Benchmark.HEATER), "--junit", junit, "--report", page);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).contains("pass  mean error", "FAIL  samples to settle", "FAILED 1 of 3 checks");
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(junit.toFile())
                .getDocumentElement();
        assertThat(Stream.of("name", "tests", "failures").map(suite::getAttribute))
                .containsExactly("<b>& ", "3", "1");
        Element failed = (Element) suite.getElementsByTagName("failure").item(0).getParentNode();
        assertThat(failed.getAttribute("name")).isEqualTo("samples to settle");
        try (Browser browser = Browser.chromium(folder).open(page.toUri())) {
            assertThat(browser.text("main"))
                    .contains("FAIL", "safe command, stale")
                    .startsWith("<b>&");
            assertThat(browser.line("Output", "settling band")[0]).isEqualTo(browser.line("Output", "setpoint")[0] - 1);
            assertThat(browser.marks("Output"))
                    .contains("silence 100")
                    .anyMatch(mark -> mark.equals(
                            "FAIL: samples to settle " + result.out().replaceAll("(?s).*at samples (\\d+).*", "$1")));
        }
    }

    @Test
    void theSameSeedGivesTheSameRun() throws IOException {
        String scenario = STEP + fault("drop", 20) + "share = 0.5\n";
        Path model = model(Benchmark.HEATER);

        String first = Cli.run("hil", write(scenario), "--model", model).ok();

        assertThat(Cli.run("hil", write(scenario), "--model", model).ok()).isEqualTo(first);
        assertThat(Cli.run("hil", write("seed = 2\n" + scenario), "--model", model)
                        .ok())
                .isNotEqualTo(first);
    }

    @Test
    void missesAreCountedInBinaryFramesUnlessTextIsAskedFor() throws IOException {
        String counting =
                "plant = \"heater\"\n[controller]\nlimits = { u = [0, 100] }\nsafe = { u = 0 }\n[pass]\ndeadline-misses = 5\n";
        assertThat(ScenarioFile.read(write(counting), null).scenario().framing())
                .isEqualTo(BoardFraming.BINARY);
        assertThat(ScenarioFile.read(write("framing = \"text\"\n" + counting), null)
                        .scenario()
                        .framing())
                .isEqualTo(BoardFraming.TEXT);
    }

    @Test
    void withoutAModelItTrainsOne() throws IOException {
        assertThat(Cli.run("hil", write(STEP)).ok()).contains("scenario passed");
    }

    @Test
    void overAPortItJudgesASeparateProcess() throws Exception {
        try (NullModem cable = new NullModem()) {
            Process host = Cli.process(
                            "run",
                            model(Benchmark.HEATER),
                            "--port",
                            cable.hostPort(),
                            "--limits",
                            "u=0:100",
                            "--safe",
                            "u=0",
                            "--stale-after",
                            60)
                    .start();
            try {
                assertThat(host.errorReader().lines().anyMatch(line -> line.startsWith("ready")))
                        .isTrue();
                Cli.run("hil", write(STEP), "--port", cable.boardPort(), "--period", 0.02)
                        .ok();

                Path narrower = write(
                        "framing = \"binary\"\n" + STEP.replace("100]", "50]").replace("150", "50"));
                Cli.Result result = Cli.run("hil", narrower, "--port", cable.boardPort(), "--period", 0.02);
                assertThat(result.out()).as(result.err()).contains("FAIL  commands beyond the limits");
            } finally {
                host.destroyForcibly().waitFor();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "heater"     | "oven"         | line 1: 'plant' must be one of cstr, tanks
            [52]         | []             | line 2: 'setpoints' must be numbers
            150          | 2000000        | line 3: 'samples' must be a whole number from 1 to 1000000
            [0, 100]     | [0, 200]       | line 5: the limits must lie within
            safe =       | save =         | line 6: there is no setting 'u' in 'save'
            { u = 0 }    | { v = 0 }      | line 4: --safe must be u=VALUE
            error = 5    | eror = 5       | line 8: there is no setting 'eror'
            error = 5    | error = nan    | line 8: 'error' must be a number
            error = 5    | settling = 5   | line 7: 'band' is missing
            at = 90      | at = 150       | line 15: 'at' must be a whole number from 0 to 149
            at = 90      | at = 149       | line 16: 'for' must be a whole number from 1 to 1
            "stuck"      | "noise"        | line 13: 'size' is missing
            "stuck"      | stuck          | line 14, column
            """)
    void aBadScenarioIsRefusedWithItsLine(String good, String bad, String message) throws IOException {
        Path file = write((STEP + fault("silence", 10) + fault("stuck", 90)).replace(good, bad));

        assertThat(Cli.run("hil", file).refusal()).contains(message);
    }

    private static String fault(String kind, int at) {
        return "[[fault]]\nkind = \"" + kind + "\"\nat = " + at + "\nfor = 5\n";
    }

    private static Path write(String scenario) throws IOException {
        return Files.writeString(folder.resolve("scenario.toml"), scenario);
    }

    private static Path model(Benchmark plant) {
        return MODELS.computeIfAbsent(plant, unused -> {
            Path log = folder.resolve(plant + ".csv");
            Path model = folder.resolve(plant + ".elm");
            Cli.run("simulate", plant, "-o", log).ok();
            Cli.run("train", log, "--target", "y", "--command", "u", "-o", model)
                    .ok();
            return model;
        });
    }
}
