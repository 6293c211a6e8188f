package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The manual against the product. A page's {@code sh} blocks run as one script in an empty folder, and must print each
 * line of its {@code text} blocks. Commands that need hardware or root are indented instead, and only their options are
 * checked.
 */
class GuidesTest {
    private static final String STRICT = "set -eo pipefail; trap 'kill $(jobs -p) 2>/dev/null || true' EXIT\n";

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            return Stream.concat(Stream.of(Path.of("README.md")), docs)
                    .filter(page -> page.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    static List<Path> guides() throws IOException {
        List<Path> guides = new ArrayList<>();
        for (Path page : pages()) {
            if (!blocks(page, "sh").isEmpty()) {
                guides.add(page);
            }
        }
        return guides;
    }

    @ParameterizedTest
    @MethodSource("guides")
    void aGuideRunsAsItIsPrinted(Path page, @TempDir Path folder) throws IOException {
        String script = blocks(page, "sh");
        Stream.of("socat", "gcc").filter(script::contains).forEach(program -> Tools.require(program, program));
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(path -> Path.of(path).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));

        String printed = Tools.run(
                "env",
                "--chdir=" + folder,
                "PATH=" + Path.of("deploy/bin").toAbsolutePath() + File.pathSeparator + System.getenv("PATH"),
                "JAVA_HOME=" + System.getProperty("java.home"),
                "ELMRT_CLASSPATH=" + classPath,
                "bash",
                "-c",
                STRICT + script);

        blocks(page, "text").lines().forEach(shown -> assertThat(printed).contains(shown));
    }

    @Test
    void everyCommandShownHasItsOptions() throws IOException {
        for (Path page : pages()) {
            String joined = Files.readString(page).replace("\\\n", " ");
            for (MatchResult command : matches("(?m)^    elmrt ([a-z]+) ([^#|\n]*)", joined)) {
                String help = Cli.run(command.group(1), "--help").ok();
                for (MatchResult option : matches("--[a-z-]+", command.group(2))) {
                    assertThat(help).as("%s: %s", page, command.group()).containsPattern(option.group() + "[=\\s]");
                }
            }
        }
    }

    @Test
    void everyLinkLeadsToAFileAndItsHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            for (MatchResult link : matches("]\\(([^):#]*)(?:#([^)]+))?\\)", Files.readString(page))) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page + ": " + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return matches("(?m)^#+ (.*)", Files.readString(page)).stream()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String blocks(Path page, String language) throws IOException {
        return matches("(?s)```" + language + "\n(.*?)```", Files.readString(page)).stream()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
    }

    private static List<MatchResult> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().toList();
    }
}
