package org.elmrt.offline.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.elmrt.offline.data.FileOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileOrderOutputTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void printsEachRowsLineWhereItsFileListsIt(int seed) throws IOException {
        Random random = new Random(seed);
        FileOrder order = new FileOrder(
                List.of(
                        new FileOrder.Span(seed - 1, 3000),
                        new FileOrder.Span(3000, 3001),
                        new FileOrder.Span(4000, 5001 - seed)),
                List.of());
        String[] lines = IntStream.rangeClosed(0, 5000)
                .mapToObj(row -> row + "x".repeat(row == 77 ? 200_000 : random.nextInt(90)) + "\n")
                .toArray(String[]::new);
        byte[] bytes = String.join("", lines).getBytes(UTF_8);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (FileOrderOutput out = new FileOrderOutput(order, new PrintStream(printed, false, UTF_8))) {
            for (int at = 0, length; at < bytes.length; at += length) {
                length = Math.min(bytes.length - at, random.nextInt(9000));
                out.write(bytes, at, length);
            }
        }
        assertThat(printed.toString(UTF_8))
                .isEqualTo(IntStream.rangeClosed(0, 5000)
                        .mapToObj(row -> lines[(int) order.listedAs(row)])
                        .collect(Collectors.joining()));
    }
}
