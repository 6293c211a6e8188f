package org.elmrt.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.elmrt.cli.Cli;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Sensor;
import org.elmrt.model.Activation;
import org.elmrt.model.BadInputException;
import org.elmrt.model.BasisFamily;
import org.elmrt.model.Clock;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.random.BatchElm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelFileTest {
    @TempDir
    Path folder;

    @Property(seed = "1", tries = 30)
    void resumingEqualsAnUnbrokenRun(
            @ForAll Activation activation,
            @ForAll Clock clock,
            @ForAll @IntRange(min = 1, max = 12) int delay,
            @ForAll @IntRange(max = 3) int lags,
            @ForAll @IntRange(max = 1200) int cut) {
        Settings settings = Settings.NONE
                .with(Settings.NODES, 3)
                .with(Settings.ACTIVATION, activation)
                .with(Settings.CLOCK, clock)
                .with(Settings.OUTPUT_BASES, 3);
        settings = clock == Clock.FIXED
                ? settings.with(Settings.BASIS, BasisFamily.PROLATE).with(Settings.INPUT_BASES, 2)
                : settings;
        Sensor sensor = new Sensor(cut);
        Estimator unbroken =
                sensor.train(BatchElm.ELM_TV, Sensor.TASK.withLabelDelay(delay).withLags(lags), settings);
        Estimator resumed = unbroken.copy();
        Random random = new Random(cut);
        for (int i = 0; i < cut + 60; i++) {
            double[] row = sensor.row();
            if (random.nextInt(6) == 0) {
                row[random.nextInt(4)] = new double[] {Double.NaN, 4, 9999}[random.nextInt(3)];
            }
            if (i == cut) {
                resumed = (Estimator) ModelImage.open(bytes(resumed), "model");
            }
            Sensor.step(unbroken, row);
            Sensor.step(resumed, row);
        }
        assertThat(bytes(resumed)).isEqualTo(bytes(unbroken));
    }

    @Test
    void everyTruncationAndEveryFlippedBitIsRefused() {
        byte[] whole = bytes(small());
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> ModelImage.open(cut, "model")).isInstanceOf(BadInputException.class);
        }
        for (int bit = 0; bit < 8 * whole.length; bit++) {
            byte[] flipped = whole.clone();
            flipped[bit / 8] ^= (byte) (1 << bit % 8);
            assertThatThrownBy(() -> ModelImage.open(flipped, "model")).isInstanceOf(BadInputException.class);
        }
    }

    @Test
    void aLaterFormatIsNamed() {
        ByteBuffer file = ByteBuffer.wrap(bytes(small())).putInt(8, 3);
        CRC32 checksum = new CRC32();
        checksum.update(file.array(), 0, file.limit() - 4);
        file.putInt(file.limit() - 4, (int) checksum.getValue());
        assertThatThrownBy(() -> ModelImage.open(file.array(), "model"))
                .hasMessageContaining("format 3")
                .hasMessageContaining("newer");
    }

    /** The fixture was saved in mid-run, with lags, labels, prolate bases and references not yet due. Never replace it. */
    @Test
    void formatOneOpensWholeAndGoesOnAsItDid() throws IOException {
        Path fixture = Path.of("src/test/resources/format-1.elm");
        Estimator estimator = ModelFile.read(fixture);
        assertThat(estimator.model().inputs().get(2).labels()).containsExactly("shut", "open");
        assertThat(estimator.samples()).isEqualTo(84);
        for (int i = 0; i < 5; i++) {
            estimator.predict(new double[] {0.1 * i, -0.2, i % 2});
        }
        assertThat(estimator.samples()).isEqualTo(86);
        assertThat(estimator.estimate(0)).isCloseTo(0.174889295, within(1e-9));
        assertThat(estimator.deviation(0)).isCloseTo(0.178947077, within(1e-9));
    }

    /** The stored answers are those of the release that wrote the files. Never replace either. */
    @ParameterizedTest
    @ValueSource(strings = {"model", "checkpoint"})
    void formatOneLearnsOnAsItDidAlsoOnceSavedAgain(String name) throws IOException {
        Path stored = Path.of("src/test/resources/format-1");
        Path again = folder.resolve("again.elm");
        ModelFile.write(again, ModelFile.read(stored.resolve(name + ".elm")));
        List<String> expected = Files.readAllLines(stored.resolve(name + "-replayed.csv"));
        for (Path file : List.of(stored.resolve(name + ".elm"), again)) {
            List<String> lines = Cli.run("replay", file, stored.resolve("next.csv"))
                    .ok()
                    .lines()
                    .toList();
            assertThat(lines).hasSameSizeAs(expected);
            for (int row = 1; row < lines.size(); row++) {
                String[] now = lines.get(row).split(",", -1);
                String[] then = expected.get(row).split(",", -1);
                assertThat(List.of(now[2], now[5])).containsExactly(then[2], then[4]);
                for (int number : new int[] {0, 1, 3}) {
                    assertThat(Double.parseDouble(now[number]))
                            .isCloseTo(Double.parseDouble(then[number]), within(1e-7));
                }
            }
        }
    }

    @Test
    void writingThroughALinkKeepsTheLinkAndLeavesNothingElse() throws IOException {
        Path real = Files.writeString(folder.resolve("real.elm"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link.elm"), real);
        ModelFile.write(link, small());
        assertThat(link).isSymbolicLink();
        assertThat(real).hasBinaryContent(bytes(small()));
        assertThat(folder.toFile().list()).hasSize(2);
    }

    private static Estimator small() {
        Sensor sensor = new Sensor(1);
        Estimator estimator = sensor.train(BatchElm.RELM, Sensor.TASK, Settings.NONE.with(Settings.NODES, 1));
        sensor.run(estimator, 2);
        return estimator;
    }

    private static byte[] bytes(Estimator estimator) {
        ByteBuffer image = new ModelImage(estimator).seal();
        return Arrays.copyOf(image.array(), image.limit());
    }
}
