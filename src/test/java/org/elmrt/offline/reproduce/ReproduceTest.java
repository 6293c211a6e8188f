package org.elmrt.offline.reproduce;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.elmrt.cli.Cli;
import org.elmrt.model.BasisFamily;
import org.elmrt.offline.reproduce.Repetitions.Trial;
import org.elmrt.offline.train.Loss;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.tuned.EvolutionaryElm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReproduceTest {
    @TempDir
    Path folder;

    @Test
    void groupSelectionFindsThePerceptronsProlateBasesWithOneNode() {
        Settings settings = Repetitions.PLAIN
                .with(Settings.NODES, 1)
                .with(Settings.INPUT_BASES, 3)
                .with(Loss.TARGET_ERROR, Repetitions.rmse(-110));

        Trial trial = TimeVaryingSystem.PERCEPTRON.trial(EvolutionaryElm.GSE_ELM_TV, settings, 1);

        assertThat(trial.model().model().time().family()).isEqualTo(BasisFamily.PROLATE);
        assertThat(Repetitions.decibels(trial.testError())).isLessThan(-105);
    }

    @Test
    void theSyntheticTablesNeedNoData() {
        String printed =
                Cli.run("reproduce", "--table", "ye1,ye2,joint", "--seeds", 1).ok();

        assertThat(printed).contains("| GSE-ELM-TV to goal", "| narendra, -18 dB", "| EM-JOINT");
        assertThat(printed).doesNotContain("NaN", "Infinity", "Skipped");
    }

    @Test
    void withoutDataATableNamesTheFilesThatItNeeds() {
        assertThat(Cli.run("reproduce", "--table", "ye3,pan,liang").ok())
                .contains("load/train.csv", "breast-cancer-wisconsin.data", "abalone.csv", "--data");
    }

    @Test
    void aFileBelowTheFolderIsFoundAndItsIncompleteRowsAreLeftOut() throws IOException {
        writeCancerLike(699);

        String printed = Cli.run("reproduce", "--data", folder, "--table", "pan,timing", "--seeds", 1)
                .ok();

        String row = printed.lines()
                .filter(line -> line.startsWith("| Improved CPSO-ELM "))
                .findFirst()
                .orElseThrow();
        assertThat(Double.parseDouble(row.split("[|+]", -1)[4])).as(printed).isBetween(90.0, 100.0);
        assertThat(printed).contains("Untouched rows", "Tuning rows", "| RELM, CPSO-RELM");
    }

    @Test
    void aShortFileOrAMissingFolderIsRefused() throws IOException {
        writeCancerLike(100);

        Cli.Result tooShort = Cli.run("reproduce", "--data", folder, "--table", "pan");

        assertThat(tooShort.status()).isEqualTo(2);
        assertThat(tooShort.err()).contains("needs 683");
        assertThat(Cli.run("reproduce", "--data", folder.resolve("none")).refusal())
                .contains("not a folder");
    }

    /** Made-up rows in the public file's layout; the class follows the first two measurements. */
    private void writeCancerLike(int rows) throws IOException {
        Random random = new Random(1);
        List<String> lines = new ArrayList<>();
        for (int id = 0; id < rows; id++) {
            List<Integer> cells = random.ints(9, 1, 11).boxed().toList();
            String text = cells.stream().limit(8).map(String::valueOf).collect(Collectors.joining(","));
            String last = id % 50 == 49 ? "?" : cells.get(8).toString();
            lines.add(1000 + id + "," + text + "," + last + "," + (cells.get(0) + cells.get(1) > 11 ? 4 : 2));
        }
        Files.write(Files.createDirectory(folder.resolve("uci")).resolve("breast-cancer-wisconsin.data"), lines);
    }
}
