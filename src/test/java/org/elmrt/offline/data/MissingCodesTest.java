package org.elmrt.offline.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.elmrt.offline.data.Tables.lines;
import static org.elmrt.offline.data.Tables.notes;
import static org.elmrt.offline.data.Tables.read;
import static org.elmrt.offline.data.Tables.show;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.elmrt.offline.data.format.Overrides;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MissingCodesTest {
    @ParameterizedTest
    @CsvSource({"-200, -200", "-999, 9999", "-999, -999.9", "65535, -127"})
    void codesThatStandApartReadAsBlanksDo(String one, String other) {
        Table coded = read("a,b\n" + lines(60, i -> (i % 3 > 0 ? "" + i : i % 2 == 0 ? one : other) + "," + i % 7));
        Table blank = read("a,b\n" + lines(60, i -> (i % 3 > 0 ? "" + i : "") + "," + i % 7));
        assertThat(show(coded)).isEqualTo(show(blank));
        assertThat(coded.columns()).isEqualTo(blank.columns());
        assertThat(coded.missingCodes()).contains(one, other);
    }

    @Test
    void aCodeThatAnotherColumnCouldReadStaysThereAndIsNotPassedOn() {
        String file = "a,b\n" + lines(30, i -> (i % 10 == 0 ? -200 : i) + "," + (10 * i - 200));
        Table table = read(file);
        assertThat(table.columns()).extracting(ColumnSummary::missing).containsExactly(3L, 0L);
        assertThat(notes(table)).startsWith("read -200 as \"no value\" in a (3);");
        assertThat(table.missingCodes()).isEmpty();
        assertThat(read(ReadOptions.DEFAULT.keepingCodes(), file)
                        .columns()
                        .get(0)
                        .min())
                .isEqualTo(-200);
    }

    @Test
    void aValueThatAnotherColumnFollowsIsAReading() {
        IntFunction<Integer> x = i -> i % 10 == 0 ? 999 : 100 + i;
        Table followed = read("x,y\n" + lines(90, i -> x.apply(i) + "," + (x.apply(i) / 100.0 + i % 7 / 10.0)));
        Table dead = read("x,y\n" + lines(90, i -> x.apply(i) + "," + (i % 10 == 0 ? 0 : 50 + i % 7)));
        assertThat(followed.columns().get(0).missing()).isZero();
        assertThat(dead.columns().get(0).missing()).isEqualTo(9);
    }

    @Test
    void theLevelsOfAStepTestStayNumbers() {
        Table table = read("u,duty\n" + lines(90, i -> 200 * (i / 10 % 3 - 1) + "," + 65535 * (i / 7 % 2)));
        assertThat(table.columns()).extracting(ColumnSummary::missing).containsExactly(0L, 0L);
        assertThat(notes(table)).contains("if it is, add --missing=-200");
    }

    @Test
    void noCodeGetsIntoAMean() {
        ReadOptions resampled = new ReadOptions(
                Overrides.NONE, StandardCharsets.UTF_8, null, Set.of(), Set.of(), Set.of(), 2, 0, null, false);
        IntFunction<String> value = i -> i % 5 == 0 ? "-127" : "" + (20 + i / 10.0);
        Table wide = read(resampled, "time_s,a\n" + lines(100, i -> i + "," + value.apply(i)));
        Table tagged = read(
                resampled, "time_s,tag,value\n" + lines(100, i -> i + ",a," + value.apply(i) + "\n" + i + ",b," + i));
        assertThat(List.of(wide, tagged))
                .allMatch(table -> table.columns().get(table.require("a")).min() >= 20);
    }
}
