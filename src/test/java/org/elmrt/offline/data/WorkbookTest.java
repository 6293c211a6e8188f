package org.elmrt.offline.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.elmrt.offline.data.Tables.read;
import static org.elmrt.offline.data.Tables.show;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;
import org.dhatim.fastexcel.Worksheet;
import org.elmrt.offline.data.format.Overrides;
import org.junit.jupiter.api.Test;

class WorkbookTest {
    private static byte[] workbook() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (org.dhatim.fastexcel.Workbook book = new org.dhatim.fastexcel.Workbook(bytes, "test", null)) {
            book.newWorksheet("Empty");
            Worksheet log = book.newWorksheet("Log");
            log.value(0, 0, "Pump test");
            List<String> names = List.of("when", "flow, l/min", "open", "mode", "lab");
            for (int i = 0; i < names.size(); i++) {
                log.value(2, i, names.get(i));
            }
            for (int i = 0; i < 4; i++) {
                log.value(3 + i, 0, LocalDateTime.of(2026, 1, 31, 23, 58).plusMinutes(i));
                log.style(3 + i, 0).format("dd.mm.yyyy hh:mm").set();
                log.value(3 + i, 1, i == 0 ? 987 : 1.234);
                log.style(3 + i, 1).format("0.0 \"days\"").set();
                log.value(3 + i, 2, 0.45);
                log.style(3 + i, 2).format("0%").set();
                log.value(3 + i, 3, "a;b");
            }
            log.value(6, 4, 7);
            Worksheet other = book.newWorksheet("Other");
            other.value(0, 0, "x");
            other.value(1, 0, 5);
        }
        return bytes.toByteArray();
    }

    private static Table sheet(String name) throws IOException {
        return read(
                new ReadOptions(Overrides.NONE, UTF_8, name, Set.of(), Set.of(), Set.of(), 0, 0, null, false),
                Long.MAX_VALUE,
                List.of(workbook()));
    }

    @Test
    void theFirstSheetThatHoldsAnythingReadsAsItsCsvWould() throws IOException {
        Table table = read(workbook());
        assertThat(show(table))
                .isEqualTo("when flow, l/min open mode lab / * 987 45 a;b _" + " / * 1.234 45 a;b _".repeat(2)
                        + " / * 1.234 45 a;b 7");
        assertThat(table.periodSeconds()).hasValue(60);
        assertThat(table.formats().get(0)).endsWith("sheet 'Log' of 3, names on line 3");
    }

    private static byte[] withFormulas(int from) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (org.dhatim.fastexcel.Workbook book = new org.dhatim.fastexcel.Workbook(bytes, "test", null)) {
            Worksheet log = book.newWorksheet("Log");
            log.value(0, 0, "a");
            log.value(0, 1, "b");
            for (int row = 1; row <= 5; row++) {
                log.value(row, 0, row);
                if (row < from) {
                    log.value(row, 1, 2 * row);
                } else {
                    log.formula(row, 1, "2*A" + (row + 1));
                }
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void formulasThatWereNeverCalculatedAreNamed() throws IOException {
        assertThatThrownBy(() -> read(withFormulas(1)))
                .hasMessageContaining("the formulas in column B of sheet 'Log' were never calculated");
        assertThat(Tables.notes(read(withFormulas(5)))).contains("line 6 '(formula not calculated)'");
    }

    @Test
    void anotherSheetIsTakenByName() throws IOException {
        assertThat(show(sheet("other"))).isEqualTo("x / 5");
        assertThatThrownBy(() -> sheet("Lag")).hasMessageContaining("its sheets are Empty, Log, Other");
    }

    @Test
    void aFirstSheetOfNotesIsNamedInTheRefusal() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (org.dhatim.fastexcel.Workbook book = new org.dhatim.fastexcel.Workbook(bytes, "test", null)) {
            book.newWorksheet("Notes").value(0, 0, "Pump test");
            book.newWorksheet("Log").value(0, 0, 5);
        }
        assertThatThrownBy(() -> read(bytes.toByteArray())).hasMessageContainingAll("'Notes' of 2", "--sheet");
    }
}
