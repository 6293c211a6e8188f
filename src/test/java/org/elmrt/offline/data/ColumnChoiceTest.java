package org.elmrt.offline.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.elmrt.offline.data.Tables.lines;
import static org.elmrt.offline.data.Tables.notes;
import static org.elmrt.offline.data.Tables.read;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnChoiceTest {
    private static int scattered(int i) {
        return i * 37 % 23;
    }

    private static ColumnChoice choice(String file, String target) {
        return ColumnChoice.of(read(file), List.of(target));
    }

    @Test
    void theAccountSaysWhatIsLeftOutAndWhy() {
        String file = "No.,Date,millis,user_id,u,mode,note,spare,rig,lab,y\n"
                + lines(
                        300,
                        i -> String.join(
                                ",",
                                "" + i,
                                "2024-01-05",
                                "" + 250 * i,
                                "" + scattered(i),
                                "" + scattered(i),
                                i % 2 == 0 ? "on" : "off",
                                "run " + i,
                                "",
                                "4",
                                i % 5 == 0 ? "" + i : "",
                                "" + i));
        assertThat(choice(file, "Y").account())
                .isEqualTo(
                        "Inputs: u, mode. Left out: No. (row number or id), Date (time), millis (time), user_id (row number or id), note (text), spare (empty), rig (constant), lab (mostly missing).");
    }

    @Test
    void rampsAndReadingsWithTimeLikeNamesStayInputs() {
        String file = "x,hour,T,cure_time,NO,residence_time,count,id,y\n"
                + lines(
                        24,
                        i -> i + "," + (i + 1) + "," + 5 * i + "," + i / 8 + "," + scattered(i) + "," + scattered(i)
                                + "," + scattered(i) + "," + (scattered(i) - 9) + ",1");
        assertThat(choice(file, "y").leftOut()).isEmpty();
        assertThat(choice(lines(50, i -> i + "," + i * i), "c2").inputs()).containsExactly("c1");
        assertThat(choice("t,y\n" + lines(50, i -> i + "," + i * i), "y").inputs())
                .containsExactly("t");
    }

    @Test
    void anUnnamedFirstColumnIsJudgedByItsSteps() {
        assertThat(choice(lines(50, i -> 100 * i + "," + scattered(i) + ",1"), "c3")
                        .inputs())
                .containsExactly("c2");
        assertThat(choice(lines(50, i -> 900_000 + 30 * i + scattered(i) + "," + scattered(i) + ",1"), "c3")
                        .inputs())
                .containsExactly("c2");
        assertThat(choice(lines(50, i -> 101_300 + scattered(i) + "," + scattered(i) + ",1"), "c3")
                        .inputs())
                .containsExactly("c1", "c2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd'T'HH:mm:ss.SSS'+01:00'",
                "dd.MM.yyyy HH:mm:ss",
                "M/d/yy h:mm:ss a",
                "dd MMM yyyy HH:mm:ss",
                "EEE MMM d HH:mm:ss",
                "HH.mm.ss"
            })
    void writtenTimesGiveThePeriodAcrossMidnight(String pattern) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
        LocalDateTime start = LocalDateTime.of(2024, 1, 12, 23, 55);
        Table table = read("when;y\n" + lines(60, i -> format.format(start.plusSeconds(10L * i)) + ";" + i));
        assertThat(table.periodSeconds()).hasValue(10);
        assertThat(table.notes()).isEmpty();
        assertThatThrownBy(() -> table.require("when")).hasMessageContaining("dates or times");
    }

    @ParameterizedTest
    @CsvSource({
        "Time (s),0,250",
        "t_ms,0,0.25",
        "elapsedMicros,0,0.00025",
        "timestamp,1700000000000,0.25",
        "timestamp,5000,0",
        "time,0,0"
    })
    void aNumericTimeGivesThePeriodOnlyInAKnownUnit(String name, long start, double period) {
        Table table = read(name + ",y\n" + lines(40, i -> start + 250L * i + ",1"));
        assertThat(table.columns().get(0).kind()).isEqualTo(ColumnSummary.Kind.TIME);
        assertThat(table.periodSeconds().orElse(0)).isCloseTo(period, within(1e-12));
    }

    @Test
    void burstsAndRoundedTimesGiveAPeriodOnlyOverManyRows() {
        assertThat(read("time_s,y\n" + lines(40, i -> i * 6 / 5 + ",1")).periodSeconds())
                .isEmpty();
        assertThat(read("time_s,y\n" + lines(501, i -> i * 6 / 5 + ",1")).periodSeconds())
                .hasValue(1.2);
        Table bursts = read("time_ms,y\n" + lines(3000, i -> i / 16 * 16 + ",1"));
        assertThat(bursts.periodSeconds().orElseThrow()).isCloseTo(0.001, within(2e-5));
        assertThat(bursts.notes()).isEmpty();
    }

    @Test
    void aPauseOrARestartBeginsARunButOneLostSampleDoesNot() {
        Table table = read("time_s,y\n"
                + lines(100, i -> (i < 20 ? i : i < 50 ? i + 1 : i < 80 ? i + 60 : i - 80) + "," + i));
        List<Double> starts = new ArrayList<>();
        table.forEach((row, startsRun) -> starts.addAll(startsRun ? List.of(row[1]) : List.of()));
        assertThat(starts).containsExactly(0.0, 50.0, 80.0);
        assertThat(notes(table)).contains("time jumps before row 51 and 1 more");
    }

    @Test
    void namesMatchLooselyAndASlipGetsTheNearest() {
        Table table = read("Valve Open,temperature,T,t\n1,2,3,4\n");
        assertThat(List.of(" valve_open", "TEMPERATURE", "T", "t"))
                .map(table::require)
                .containsExactly(0, 1, 2, 3);
        assertThatThrownBy(() -> table.require("temprature")).hasMessageEndingWith("did you mean 'temperature'?");
        assertThatThrownBy(() -> table.require("temp")).hasMessageEndingWith("did you mean 'temperature'?");
        assertThatThrownBy(() -> table.require("zzz")).hasMessageContaining("the columns are Valve Open, temperature");
    }
}
