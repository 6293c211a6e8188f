package org.elmrt.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.elmrt.store.LockFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointingTest {
    @TempDir
    Path folder;

    private Path usual(Path model, String port) {
        return Checkpointing.usualFile(
                model, port, Map.of("XDG_STATE_HOME", folder.resolve("state").toString()));
    }

    @Test
    void eachPortHasItsOwnBesideTheModelAndNoneIsShared() throws IOException {
        Path model = Files.createFile(folder.resolve("m.elm"));
        assertThat(usual(model, "/dev/ttyACM0")).isEqualTo(folder.resolve("m.elm.learned-ttyACM0"));
        try (FileChannel held = LockFile.tryLock(folder.resolve("m.elm.learned-ttyACM0.lock"))) {
            assertThat(held).isNotNull();
            assertThat(usual(model, "/dev/ttyACM0")).isNull();
            assertThat(usual(model, "/dev/serial/by-path/usb-0:1.2")).hasFileName("m.elm.learned-usb-0_1.2");
        }
    }

    @Test
    void linksOfOneNameInTwoFoldersHaveOneEach() throws IOException {
        Path model = Files.createFile(folder.resolve("m.elm"));
        assertThat(usual(model, "/dev/rig1/board"))
                .isEqualTo(usual(model, "/dev/rig1/./board"))
                .isNotEqualTo(usual(model, "/dev/rig2/board"));
    }

    @Test
    void whereNothingCanBeWrittenBesideTheModelItGoesToTheFolderForState() throws IOException {
        Path model = Files.createFile(folder.resolve("m.elm"));
        // Unlike a folder's mode, this also stops root.
        Files.createDirectory(folder.resolve("m.elm.learned-ttyACM0.lock"));
        assertThat(usual(model, "/dev/ttyACM0"))
                .startsWithRaw(folder.resolve("state/elmrt"))
                .hasFileName("m.elm.learned-ttyACM0");
    }

    @Test
    void theLearningFollowsWhenTheFolderBecomesReadOnlyAndWritableAgain() throws IOException {
        Path model = Files.createFile(folder.resolve("m.elm"));
        Path beside = Files.writeString(usual(model, "/dev/port"), "first");
        Files.setLastModifiedTime(beside, FileTime.fromMillis(1000));
        Path lock = folder.resolve("m.elm.learned-port.lock");
        Files.deleteIfExists(lock);
        Files.createDirectory(lock);
        Path inState = usual(model, "/dev/port");
        assertThat(inState).isNotEqualTo(beside).hasContent("first");

        Files.writeString(inState, "second");
        Files.delete(lock);
        assertThat(usual(model, "/dev/port")).isEqualTo(beside).hasContent("second");
    }

    @Test
    void aSlipFollowsTooAndDoesNotComeBackOnceItHasEnded() throws IOException {
        Path model = Files.createFile(folder.resolve("m.elm"));
        Path beside = Files.writeString(Path.of(usual(model, "/dev/port") + ".slip"), "0.4");
        Files.setLastModifiedTime(beside, FileTime.fromMillis(1000));
        Path lock = folder.resolve("m.elm.learned-port.lock");
        Files.deleteIfExists(lock);
        Files.createDirectory(lock);
        Path inState = Path.of(usual(model, "/dev/port") + ".slip");
        assertThat(inState).isNotEqualTo(beside).hasContent("0.4");

        Files.writeString(inState, "0.7");
        Files.delete(lock);
        assertThat(Path.of(usual(model, "/dev/port") + ".slip"))
                .isEqualTo(beside)
                .hasContent("0.7");

        Files.delete(beside);
        assertThat(Path.of(usual(model, "/dev/port") + ".slip")).doesNotExist();
    }
}
