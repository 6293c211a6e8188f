package org.elmrt.offline.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.elmrt.offline.data.Tables.lines;
import static org.elmrt.offline.data.Tables.read;
import static org.elmrt.offline.data.Tables.show;

import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowOrderTest {
    private static final LocalDateTime START = LocalDateTime.of(2026, 1, 30, 23, 0);

    private static String time(String form, int row) {
        return switch (form) {
            case "count" -> "" + 5 * row;
            case "unix" -> "" + (1_700_000_000 + row);
            default -> START.plusMinutes(20L * row).format(DateTimeFormatter.ofPattern(form, Locale.ROOT));
        };
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "time_s|count",
                "time|count",
                "timestamp|unix",
                "when|yyyy-MM-dd HH:mm:ss",
                "when|MM/dd/yy h:mm a",
                "clock|HH:mm",
                "date,time|dd.MM.yyyy,HH:mm"
            })
    void aLogWithItsNewestRowFirstReadsAsTheCleanOne(String names, String form) {
        IntFunction<String> line = i -> time(form, i) + "," + i + "," + i * i % 17 + "," + "abc".charAt(i / 120);
        String header = names + ",sample,x,mode\n";
        Table clean = read(header + lines(300, line));
        Table turned = read(header + lines(300, i -> line.apply(299 - i)));
        assertThat(show(turned)).isEqualTo(show(clean));
        assertThat(turned.columns()).isEqualTo(clean.columns());
        assertThat(turned.periodSeconds()).isEqualTo(clean.periodSeconds());
        assertThat(turned.fileOrder().listedAs(1)).isEqualTo(300);
    }

    @Test
    void aLongLogIsTurnedThroughTemporaryFiles() {
        int count = 400_000;
        String file = "time_s,row,mode\n"
                + lines(count, i -> (count - 1 - i) + "," + i + "," + (i < 1000 ? "late" : "early"));
        try (Table table = read(ReadOptions.DEFAULT, 300_000, List.of(file.getBytes(StandardCharsets.UTF_8)))) {
            long[] right = {0};
            table.forEach((row, startsRun) ->
                    right[0] += row[0] == right[0] && row[2] == (row[1] < 1000 ? 1 : 0) ? 1 : 0);
            assertThat(right[0]).isEqualTo(count);
            assertThat(table.columns().get(1).kind()).isEqualTo(ColumnSummary.Kind.ROW_NUMBER);
        }
    }

    @Test
    void aCountdownBesideAClockOrAloneTurnsNothing() {
        assertThat(read("when,time_s\n" + lines(50, i -> time("HH:mm", i) + "," + (99 - i)))
                        .fileOrder())
                .isEqualTo(FileOrder.SAME);
        assertThat(read("time_left,x\n" + lines(50, i -> (99 - i) + ",1"))
                        .fileOrder()
                        .turned())
                .isEmpty();
        assertThat(read("time_ms,x\n" + lines(50, i -> i % 10 + ",1")).fileOrder())
                .isEqualTo(FileOrder.SAME);
    }

    @Test
    void anOrderThatOnlyAGuessCouldTellIsADoubt() {
        assertThat(doubtOf("t,x\n" + lines(50, i -> (99 - i) + ",1"))).contains("'t' falls evenly");
        assertThat(doubtOf("date,x\n" + lines(50, i -> time("yyyy-MM-dd", 999 - 20 * i) + ",1")))
                .contains("no time of day");
        assertThat(doubtOf("timestamp,x\n" + lines(50, i -> time("unix", i * 23 % 50) + ",1")))
                .contains("not sorted by 'timestamp'");
    }

    private static String doubtOf(String file) {
        FileOrder order = read(file).fileOrder();
        assertThat(order.turned()).isEmpty();
        return String.join("", order.doubts());
    }
}
