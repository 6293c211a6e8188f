package org.elmrt.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.elmrt.learn.Adaptation;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.learn.Status;
import org.elmrt.loop.SensorRig;
import org.elmrt.model.BadInputException;
import org.elmrt.store.ModelFile;
import org.elmrt.store.ModelImage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointFileTest {
    @TempDir
    Path folder;

    private final List<String> log = new ArrayList<>();
    private Path model;
    private Path path;
    private Estimator trained;
    private CheckpointFile file;

    /** Leaves two checkpoints, which have learned one and two references. */
    @BeforeEach
    void saveTwice() throws IOException {
        model = SensorRig.train(folder.resolve("model.elm"), "--period", 60);
        path = folder.resolve("state.elm");
        trained = ModelFile.read(model);
        file = new CheckpointFile(path, model, log::add);
        Estimator learner = trained.copy();
        learner.gap(0);
        for (double[] row : SensorRig.rows(2)) {
            learner.predict(Arrays.copyOf(row, 3));
            learner.learn(0, new double[] {learner.estimate(0)});
            file.save(new ModelImage(learner).seal());
        }
    }

    @AfterEach
    void release() throws IOException {
        file.close();
    }

    private long learnedOnResuming() throws IOException {
        return file.resume(trained).samples() - trained.samples();
    }

    @Test
    void resumesAfterAGapAsLongAsTheOutage() throws IOException {
        Files.setLastModifiedTime(path, FileTime.from(Instant.now().minusSeconds(6000)));
        Estimator resumed = (Estimator) file.resume(trained);
        assertThat(resumed.samples()).isEqualTo(trained.samples() + 2);
        assertThat(resumed.nextRow() - trained.nextRow()).isBetween(102L, 103L);
        assertThat(resumed.learn(0, new double[] {50})).isEqualTo(Status.REFERENCE_UNUSED);
    }

    @Test
    void everyTruncationAndAFlipInEveryByteFallsBackLoudlyAndKeepsTheEvidence() throws IOException {
        byte[] sound = Files.readAllBytes(path);
        Path kept = folder.resolve("state.elm.damaged-1");
        for (int at = 0; at < sound.length; at++) {
            byte[] flipped = sound.clone();
            flipped[at] ^= (byte) (1 << at % 8);
            for (byte[] damaged : List.of(Arrays.copyOf(sound, at), flipped)) {
                log.clear();
                Files.write(path, damaged);
                assertThat(learnedOnResuming()).isOne();
                assertThat(log).hasSize(2).allMatch(line -> line.startsWith("warning"));
                assertThat(Files.readAllBytes(kept)).isEqualTo(damaged);
                Files.delete(kept);
            }
        }
    }

    @Test
    void withBothDamagedItStartsFromTheTrainedModelAndKeepsBoth() throws IOException {
        Files.writeString(path, "one");
        Files.writeString(folder.resolve("state.elm.prev"), "two");
        assertThat(learnedOnResuming()).isZero();
        assertThat(folder.resolve("state.elm.damaged-1")).hasContent("one");
        assertThat(folder.resolve("state.elm.damaged-2")).hasContent("two");
    }

    @Test
    void anotherModelsCheckpointIsRefusedAndLeftAlone() throws IOException {
        byte[] before = Files.readAllBytes(path);
        Estimator other = ModelFile.read(SensorRig.train(folder.resolve("other.elm"), "--seed", 7));
        assertThatThrownBy(() -> file.resume(other))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("another model");
        assertThat(path).hasBinaryContent(before);
    }

    @Test
    void shortMemoriesThatAStartDropsAreKeptInACopy() throws IOException {
        Path copy = folder.resolve("state.elm.replaced-1");
        file.resume(trained);
        assertThat(copy).doesNotExist();
        LiveModel single = file.resume(trained.with(new Adaptation(0.995, 0, 1, 1)));
        assertThat(single.samples()).isEqualTo(trained.samples() + 2);
        assertThat(copy).hasSameBinaryContentAs(path);
        assertThat(log).last().asString().contains("number of memories", copy.toString());
    }

    @Test
    void aFailedSaveLeavesBothCheckpoints() throws IOException {
        Files.createDirectory(folder.resolve("state.elm.tmp"));
        assertThatThrownBy(() -> file.save(new ModelImage(trained).seal())).isInstanceOf(IOException.class);
        assertThat(learnedOnResuming()).isEqualTo(2);
        Files.delete(path);
        assertThat(learnedOnResuming()).isOne();
    }

    @Test
    void theTrainedModelCannotBeItsOwnCheckpointUnderAnyName() throws IOException {
        Path alias = Files.createSymbolicLink(folder.resolve("alias.elm"), model);
        assertThatThrownBy(() -> new CheckpointFile(alias, model, log::add)).hasMessageContaining("trained model");
    }
}
