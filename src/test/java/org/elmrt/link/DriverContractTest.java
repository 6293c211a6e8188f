package org.elmrt.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class DriverContractTest {
    private static final int BAUD = 115_200;

    @TempDir
    Path folder;

    private static byte[] readFully(Link link, int count) {
        byte[] bytes = new byte[count];
        for (int done = 0; done < count; ) {
            int read = link.read(bytes, done, Math.min(100, count - done));
            assertThat(read).isNotNegative();
            done += read;
        }
        return bytes;
    }

    @ParameterizedTest
    @EnumSource
    void everyByteValuePassesUnchangedBothWays(Driver driver) {
        byte[] padded = new byte[258];
        byte[] all = new byte[256];
        for (int i = 0; i < all.length; i++) {
            all[i] = (byte) i;
            padded[i + 1] = (byte) i;
        }
        try (Pty board = new Pty();
                Link host = driver.open(board.port(), BAUD)) {
            board.write(all, 0, all.length);
            assertThat(readFully(host, all.length)).isEqualTo(all);
            assertThat(host.write(padded, 1, all.length)).isTrue();
            assertThat(readFully(board, all.length)).isEqualTo(all);
        }
    }

    @ParameterizedTest
    @EnumSource
    void silenceReadsAsNothingAndAnUnpluggedPortAsGone(Driver driver) {
        Pty board = new Pty();
        try (Link host = driver.open(board.port(), BAUD)) {
            assertThat(host.read(new byte[8], 0, 8)).isZero();
            board.close();
            assertThat(host.read(new byte[8], 0, 8)).isEqualTo(Link.GONE);
            assertThat(host.write(new byte[8], 0, 8)).isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource
    void theLastWriteSurvivesClosingAndThePortOpensAgainThroughALink(Driver driver) throws IOException {
        try (Pty board = new Pty()) {
            Path alias = Files.createSymbolicLink(folder.resolve("board"), Path.of(board.port()));
            for (String name : new String[] {board.port(), alias.toString()}) {
                try (Link host = driver.open(name, BAUD)) {
                    host.write(new byte[] {'u', '\n'}, 0, 2);
                }
                assertThat(board.readLine()).isEqualTo("u");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void saysWhyAPortCannotOpen(Driver driver) throws IOException {
        String file = Files.createFile(folder.resolve("log.csv")).toString();
        assertThatThrownBy(() -> driver.open(file, BAUD)).hasMessageContaining("not a serial port");
        assertThatThrownBy(() -> driver.open(folder + "/absent", BAUD)).hasMessageContaining("elmrt ports");
    }
}
