package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoCommandTest {
    @Test
    void eachJobShowsItsGainAndTheSuggestedCommandsWork(@TempDir Path folder) {
        String out = Cli.run("demo").ok();

        List<Double> ratios = Pattern.compile("\\(([\\d.]+) of ")
                .matcher(out)
                .results()
                .map(match -> Double.valueOf(match.group(1)))
                .toList();
        assertThat(ratios).hasSize(2);
        assertThat(ratios.get(0)).as(out).isLessThan(0.25);
        assertThat(ratios.get(1)).as(out).isLessThan(1);

        String[] lastAlarms = out.lines()
                .dropWhile(line -> !line.contains("raise the alarm"))
                .filter(line -> line.contains("5001-6000"))
                .findFirst()
                .orElseThrow()
                .strip()
                .split("[ #]+");
        assertThat(Double.valueOf(lastAlarms[1])).as("healthy").isLessThan(5);
        assertThat(Double.valueOf(lastAlarms[2])).as("ageing").isGreaterThan(90);
        assertThat(out).containsPattern("32-bit: \\d+ bytes of RAM");

        for (String line :
                out.lines().filter(text -> text.startsWith("  elmrt ")).toList()) {
            String[] words = line.replaceAll("^  elmrt | >.*", "").split(" ");
            Cli.run(Stream.of(words)
                            .map(word -> word.contains(".") ? folder.resolve(word) : word)
                            .toArray())
                    .ok();
        }
        assertThat(folder.resolve("report.html")).isNotEmptyFile();
    }
}
