package org.elmrt.offline.data;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.elmrt.offline.data.Tables.lines;
import static org.elmrt.offline.data.Tables.notes;
import static org.elmrt.offline.data.Tables.read;
import static org.elmrt.offline.data.Tables.show;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.elmrt.offline.data.cells.CsvText;
import org.elmrt.offline.data.format.Overrides;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpreadsheetTest {
    private static final String CLEAN = "u,flow,y\n1.5,1200.25,-3\n0.5,980,4\n2.75,1400.5,5\n";
    private static final String VALUES = "1.5 1200.25 -3 / 0.5 980 4 / 2.75 1400.5 5";
    private static final String TABLE = "u flow y / " + VALUES;

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\ufeffu,flow,y\r\n1.5,1200.25,-3\r\n0.5,980,4\r2.75,1400.5,5",
                "u;flow;y\n1,5;1200,25;-3\n0,5;980;4\n2,75;1400,5;5\n",
                "u;flow;y\n1,5;1.200,25;-3\n0,5;980;4\n2,75;1\u00a0400,5;5\n",
                "u;flow;y\n1.5;1'200.25;-3\n0,5;980;4\n2.75;1400.5;5\n",
                "u\tflow\ty\n1,5\t1200,25\t-3\n0,5\t980\t4\n2,75\t1400,5\t5\n",
                "u|flow|y\n1.5|1200.25|-3\n0.5|980|4\n2.75|1400.5|5\n",
                "    u     flow   y\n  1.5  1200.25  -3\n  0.5      980\t4\n 2.75   1400.5   5\n",
                "# u flow y\n1.5e+000 1.20025e+003 -3\n5e-1 980 4\n2.75 1400.5 5\n",
                "\"u\",\"flow\",\"y\"\n\"1,5\",\"1200,25\",\"-3\"\n\"0,5\",\"980\",\"4\"\n\"2,75\",\"1400,5\",\"5\"\n",
                "u , flow, \"y\"\n1.5, \"1,200.25\", \u22123\n0.5, 980, 4\n２.７５, \"1,400.5\", 5\n",
                "u,flow,y\n1.5,\"1,200.25\",(3)\n0.5,980,4\n2.75,1400.5,5\n",
                "u,flow,y\n1.5 V,1200.25,3-\n0.5 V,980,4\n2.75 V,1400.5,5\n",
                "u,flow,y,,\n1.5,1200.25,-3,,\n,,,,\n0.5,980,4,,\n  \n2.75,1400.5,5,,\n,,,,\n",
                "u,flow,y\n1.5,1200.25,-3,\n0.5,980,4,\n2.75,1400.5,5,\n",
                "Pump test,,\nRate,100,\n,,\n" + CLEAN,
                "# Exported: 2024-01-05\n# by rig 4, bay 2, north\nsep=,\n" + CLEAN + "# 1,2,3\n",
                "Inputs,,Outputs\n" + CLEAN + "Total,3580.75,6\n",
                "u,flow,y\nV,l/min,-\n1.5,1200.25,-3\n0.5,980,4\n2.75,1400.5,5\n",
                "u,flow,y\n1.5,1200.25,-3\nu,flow,y\n0.5,980,4\n2.75,1400.5,5\n",
                "u,flow,y\n,-,-\n1.5,1200.25,-3\n0.5,980,4\n2.75,1400.5,5\n",
                "```csv\n" + CLEAN + "```\n"
            })
    void anyOrdinaryWayOfSavingGivesTheSameTable(String file) {
        assertThat(show(read(file))).isEqualTo(TABLE);
    }

    @Test
    void excelsUnicodeTextAndGzipAreRead() throws IOException {
        assertThat(show(read(("\ufeff" + CLEAN.replace(',', '\t')).getBytes(UTF_16LE))))
                .isEqualTo(TABLE);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(CLEAN.getBytes(UTF_8));
        }
        assertThat(show(read(packed.toByteArray()))).isEqualTo(TABLE);
    }

    @Test
    void aNameInAnotherEncodingIsStillFoundAndItsLabelsAreReported() {
        Charset windows = Charset.forName("windows-1252");
        byte[] file = "T °C,mode\n1,arrêt\n2,marche\n".getBytes(windows);
        assertThat(read(file).find("T °C")).isZero();
        assertThat(notes(read(file))).contains("--encoding");
        ReadOptions told =
                new ReadOptions(Overrides.NONE, windows, null, Set.of(), Set.of(), Set.of(), 0, 0, null, false);
        assertThat(show(read(told, Long.MAX_VALUE, List.of(file)))).isEqualTo("T °C mode / 1 arrêt / 2 marche");
    }

    @Test
    void columnsWithoutNamesAreNumbered() {
        assertThat(show(read("a\tb\n1\t\t2\n0\t\t4\n"))).isEqualTo("a c2 b / 1 _ 2 / 0 _ 4");
        assertThat(show(read(CLEAN.substring(9)))).isEqualTo("c1 c2 c3 / " + VALUES);
        assertThat(show(read("M,1,2\nF,3,4\n"))).isEqualTo("c1 c2 c3 / M 1 2 / F 3 4");
        assertThat(show(read("ERR,7,2\n5,3,4\n1,1,9\n"))).isEqualTo("c1 c2 c3 / _ 7 2 / 5 3 4 / 1 1 9");
        assertThat(show(read("\"a\",\"b\"\n\"7\",1,2\n\"3\",3,4\n"))).isEqualTo("c1 a b / 7 1 2 / 3 3 4");
        assertThat(show(read(",a,b\n0,1,2\n1,3,4\n"))).isEqualTo("c1 a b / 0 1 2 / 1 3 4");
    }

    @Test
    void settingsAboveTheHeaderAreNoRows() {
        assertThat(show(read("Rate,100\nmode,y\non,1\noff,2\non,3\n"))).isEqualTo("mode y / on 1 / off 2 / on 3");
    }

    @Test
    void whatOnlyResemblesASummaryOrAHeaderIsARow() {
        assertThat(show(read("grade,y\ngood,1\naverage,2\nTotal,3\n"))).isEqualTo("grade y / good 1 / average 2");
        assertThat(show(read("0,1,2\n5,4,3\n"))).isEqualTo("c1 c2 c3 / 0 1 2 / 5 4 3");
    }

    @Test
    void anEmptyTargetDoesNotShiftTheNames() {
        assertThat(show(read("\ta\ty\n0\t7\t\n1\t8\t\n"))).isEqualTo("c1 a y / 0 7 _ / 1 8 _");
    }

    @Test
    void alignedNamesMayHoldSpaces() {
        assertThat(read("Time (s)   Inlet temp   Flow\n0   21.5   100\n1   21.6   101\n")
                        .columns())
                .extracting(ColumnSummary::name)
                .containsExactly("Time (s)", "Inlet temp", "Flow");
    }

    @Test
    void namesMayBeNumbersOrRepeat() {
        assertThat(show(read("400,410,fat\n1,2,3\n6,5,4\n"))).isEqualTo("400 410 fat / 1 2 3 / 6 5 4");
        assertThat(show(read("0,1,2\n.5,2,3\n6,5,4\n"))).isEqualTo("0 1 2 / 0.5 2 3 / 6 5 4");
        assertThat(show(read("a,a,a_2\n1,2,3\n"))).isEqualTo("a a_3 a_2 / 1 2 3");
        assertThat(show(read(withHeader(true), "9,4\n1,2\n"))).isEqualTo("9 4 / 1 2");
    }

    @Test
    void aHeaderThatDoesNotFitTheRowsIsNotGuessedAt() {
        String file = "a,b\n1.5,2,3\n0.5,7,4\n0.25,1,1\n";
        assertThatThrownBy(() -> read(file))
                .hasMessageContaining("line 1 has 2 names")
                .hasMessageContaining("--no-header");
        assertThat(show(read(withHeader(false), file))).startsWith("c1 c2 c3 / 1.5 2 3");
        assertThatThrownBy(() -> read(CLEAN + "y,flow,u\n1,2,3\n"))
                .hasMessageContaining("line 5 names the columns again");
    }

    private static ReadOptions withHeader(boolean header) {
        return ReadOptions.DEFAULT.withFormat(new Overrides(List.of(), null, null, header, null, null, List.of()));
    }

    @Test
    void aMarkBeforeThreeDigitsIsSettledByTheRestOfTheFileOrByTheUser() {
        assertThat(show(read("a;b\n1.234;0,5\n987;2\n"))).isEqualTo("a b / 1234 0.5 / 987 2");
        assertThat(show(read("a;b\n1.234;0.5\n987;2\n"))).isEqualTo("a b / 1.234 0.5 / 987 2");
        assertThat(show(read("a,b\n\"1,234\",1\n987,2\n"))).isEqualTo("a b / 1234 1 / 987 2");
        String open = "a;b\n1.234;1\n987;2\n";
        assertThatThrownBy(() -> read(open))
                .hasMessageContaining("'1.234' on line 2")
                .hasMessageContaining("--decimal");
        assertThat(show(read(
                        ReadOptions.DEFAULT.withFormat(
                                new Overrides(List.of(), null, ',', null, null, null, List.of())),
                        open)))
                .isEqualTo("a b / 1234 1 / 987 2");
    }

    @Test
    void decimalCommasThatAppearLateAreStillDecimals() {
        Table table = read("a;b\n" + lines(1000, i -> "0;1") + "1,234;2,5\n");
        assertThat(table.columns()).extracting(ColumnSummary::max).containsExactly(1.234, 2.5);
    }

    @Test
    void everySpellingOfNoValueIsMissingAndKeepsItsRow() {
        ReadOptions options = ReadOptions.DEFAULT.withMissing(List.of("-200", "off"));
        Table table = read(options, "a;b\n1,5;1\n?;NA\nnan;ovf\n;2\n-200,0;OFF\n#N/A;-\n");
        assertThat(show(table)).isEqualTo("a b / 1.5 1 / _ _ / _ _ / _ 2 / _ _ / _ _");
        assertThat(table.notes()).isEmpty();
    }

    @Test
    void textAmongNumbersIsMissingAndReported() {
        Table table = read("a,b\n1,1\nabout 2,2\n#DIV/0!,3\n1.5k,4\n7,5\n8,6\n9,7\n");
        assertThat(show(table)).isEqualTo("a b / 1 1 / _ 2 / _ 3 / _ 4 / 7 5 / 8 6 / 9 7");
        assertThat(notes(table)).contains("column 'a'", "3 cells", "line 3 'about 2'");
        assertThat(show(read("a,b\nERR,1\nERR,2\nERR,3\n5,4\n6,5\n"))).isEqualTo("a b / _ 1 / _ 2 / _ 3 / 5 4 / 6 5");
    }

    @Test
    void spellingsOfOneLabelAreJoined() {
        Table table = read("x,state\n1,Wet\n2, WET \n3,wet.\n4,None\n5,\"two\nlines\"\n6,m\n7,M\n");
        assertThat(table.columns().get(1).labels()).containsExactly("Wet", "None", "two lines", "m", "M");
        assertThat(notes(table)).contains("'WET' as 'Wet'");
        Table numbered = read(ReadOptions.DEFAULT.withLabelColumns(Set.of("Y")), "x,y\n1,02\n2,4\n3,2.0\n4,?\n");
        assertThat(show(numbered)).isEqualTo("x y / 1 02 / 2 4 / 3 02 / 4 _");
        assertThat(numbered.columns().get(1).indicesIn(List.of("7", "2"))).containsExactly(1, -1);
    }

    @Test
    void namesAndLabelsThatLookLikeFormulasAreWrittenAsTextAndReadBack() {
        assertThat(CsvText.cell("=1+1")).isEqualTo("'=1+1");
        assertThat(CsvText.cell("-1")).isEqualTo("-1");
        List<String> labels = List.of("@cmd", "'=x", "a,\"b\"", "+V", "it's");
        Table table = read(
                "x," + CsvText.cell("=y") + "\n" + lines(labels.size(), i -> i + "," + CsvText.cell(labels.get(i))));
        assertThat(table.columns().get(1).name()).isEqualTo("=y");
        assertThat(table.columns().get(1).labels()).isEqualTo(labels);
    }

    @Test
    void octavesPreambleIsNoHeader() {
        assertThat(show(read("# name: x\n# rows: 2\n# columns: 2\n 1.5 2\n 3 7\n")))
                .isEqualTo("c1 c2 / 1.5 2 / 3 7");
    }

    @Test
    void timeDifferencesFromPandasAreTimes() {
        Table table = read("elapsed,y\n0 days 23:59:57,1.5\n0 days 23:59:59,3\n1 days 00:00:01,2\n");
        assertThat(show(table)).isEqualTo("elapsed y / * 1.5 / * 3 / * 2");
        assertThat(table.periodSeconds()).hasValue(2);
    }

    @Test
    void pricesAreNumbers() {
        assertThat(show(read("a,y\n\"$1,200.50\",1\n-$980.00,2\n($5.25),3\n")))
                .isEqualTo("a y / 1200.5 1 / -980 2 / -5.25 3");
    }

    @Test
    void numeralsThatBecomeLabelsArePointedOut() {
        assertThat(read("a,y\n1.5 mV,1\n900 uV,2\n1.2 mV,3\n").notes())
                .containsExactly("column 'a' is read as labels, such as '1.5 mV', not as numbers");
    }
}
