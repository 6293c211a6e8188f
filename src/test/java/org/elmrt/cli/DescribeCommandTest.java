package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescribeCommandTest {
    private static final String LOG = "Pump test\ntime_s;flow;mode\n0;1,5;on\n2;?;off\n4;3,5;on\n";

    @Test
    void showsWhatWasUnderstoodAndWhatWasSkipped() {
        Cli.Result result = Cli.runWithInput(LOG, "describe", "-");
        assertThat(result.ok()).isEqualTo("""
                standard input: separated by semicolons, decimal commas, names on line 2
                3 rows, one every 2 s

                column  kind      missing  min  max  mean
                time_s  time            0    0    4     2
                flow    number          1  1.5  3.5   2.5
                mode    category        0                  on | off
                """);
        assertThat(result.err()).contains("skipped 1 line: line 1 'Pump test'");
    }

    @Test
    void jsonHasNullWhereAColumnHasNoFigures() {
        assertThat(Cli.runWithInput(LOG, "describe", "-", "--json", "--missing=1.5")
                        .ok()
                        .replaceAll("\\s", ""))
                .startsWith("{\"rows\":3,")
                .contains("{\"name\":\"flow\",\"kind\":\"number\",\"missing\":2,\"min\":3.5,\"max\":3.5,\"mean\":3.5}")
                .contains("\"min\":null,\"max\":null,\"mean\":null,\"labels\":[\"on\",\"off\"]");
    }

    @Test
    void flagsOverrideWhatTheFileSuggests(@TempDir Path folder) {
        assertThat(Cli.runWithInput("1,5\n2,5\n", "describe", "-", "--delimiter", "tab")
                        .ok())
                .contains("one value a line, decimal commas");
        assertThat(Cli.runWithInput("a,b\n1,5\n2,6\n", "describe", "-", "--no-header", "--labels", "c2")
                        .ok())
                .contains("5 | 6");
        assertThat(Cli.runWithInput(LOG, "describe", "-", "--decimal", "x").refusal())
                .contains("--decimal");
        assertThat(Cli.run("describe", folder.resolve("absent.csv")).refusal()).contains("absent.csv: no such file");
    }

    @Test
    void rowsThatOutgrowTheHeapAreRead(@TempDir Path folder) throws IOException, InterruptedException {
        Path file = folder.resolve("long.csv");
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            for (int i = 0; i < 500_000; i++) {
                out.write("1,2,3,4,5,6,7,8,9,0\n");
            }
        }
        Path output = folder.resolve("output");
        ProcessBuilder builder =
                Cli.process("describe", file).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().put("ELMRT_JAVA_OPTS", "-Xmx20m");
        builder.start().waitFor();
        assertThat(output).content().contains("500000 rows");
    }
}
