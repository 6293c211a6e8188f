package org.elmrt.offline.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.elmrt.offline.data.Tables.lines;
import static org.elmrt.offline.data.Tables.notes;
import static org.elmrt.offline.data.Tables.read;
import static org.elmrt.offline.data.Tables.show;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.elmrt.cli.Cli;
import org.elmrt.offline.data.format.Overrides;
import org.elmrt.offline.data.rows.RowClock;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs with one tag a row, resampling, and the period of logs that pause. */
class TimedLogTest {
    private static final Instant START = Instant.parse("2026-02-28T23:59:40Z");

    private static ReadOptions resampled(double seconds) {
        return new ReadOptions(Overrides.NONE, UTF_8, null, Set.of(), Set.of(), Set.of(), seconds, 0, null, false);
    }

    private static String at(double seconds) {
        return START.plusMillis(Math.round(1000 * seconds)).toString();
    }

    /** T is the time, N the tag, V the value, and E the time in nanoseconds. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "entity_id,state,last_changed~N,V,T",
                "Time;Tag;Value;Quality~T;N;V;Good",
                "name,time,value~N,E,V",
                "#group,false,false,true,false,false,true,true/,result,table,_start,_time,_value,_field,host~,,0,2026-01-01T00:00:00Z,T,V,N,pi"
            })
    void tagsBecomeColumnsAndHoldTheirValues(String header, String row) {
        String[] readings = {
            "0 temp 20.5",
            "10.2 temp 21",
            "19.9 temp unavailable",
            "30 temp 22",
            "31 temp 23",
            "40 temp 24",
            "9 relay on",
            "29 relay off"
        };
        Table table = read(header.replace('/', '\n') + "\n"
                + lines(readings.length, i -> {
                    String[] reading = readings[i].split(" ", -1);
                    double seconds = Double.parseDouble(reading[0]);
                    return row.replace("N", reading[1])
                            .replace("V", reading[2])
                            .replace("T", at(seconds))
                            .replace("E", Instant.parse(at(seconds)).toEpochMilli() + "000000");
                }));
        assertThat(show(table)).endsWith(" temp relay / * 20.5 _ / * 21 on / * _ on / * 22.5 off / * 24 off");
        assertThat(table.periodSeconds()).hasValue(10);
    }

    @Test
    void tagsUnderUnknownNamesAreAskedAbout() {
        String file = "Zeit;Messstelle;Wert\n" + lines(12, i -> at(10 * (i / 2)) + (i % 2 == 0 ? ";a;1,5" : ";b;7"));
        assertThatThrownBy(() -> read(file))
                .hasMessageContaining("--tags 'Messstelle'")
                .hasMessageContaining("--wide");
        Function<List<String>, Table> withTags = tags -> read(
                ReadOptions.DEFAULT.withFormat(new Overrides(List.of(), null, null, null, tags, null, List.of())),
                file);
        assertThat(show(withTags.apply(List.of("Messstelle")))).isEqualTo("Zeit a b" + " / * 1.5 7".repeat(6));
        assertThat(withTags.apply(List.of()).rows()).isEqualTo(12);
    }

    @Test
    void aTableThatOnlyHasSuchNamesKeepsItsColumns() {
        assertThat(show(read("time,name,state,temp\n" + lines(2, i -> at(i) + ",pump,on," + i))))
                .startsWith("time name state temp /");
        assertThat(read("time,side,y\n"
                                + lines(
                                        30,
                                        i -> "%02d:%02d,%s,1"
                                                .formatted(
                                                        i < 10 ? 23 : 0, (50 + i) % 60, i % 2 == 0 ? "left" : "right")))
                        .rows())
                .isEqualTo(30);
    }

    @Test
    void noRowsAreMadeUpForAnOutage() {
        Table table = read("time,tag,value\n" + lines(40, i -> at(i < 20 ? i : i + 5000) + ",a," + i));
        assertThat(table.rows()).isEqualTo(40);
        assertThat(notes(table)).contains("time jumps before row 21");
    }

    @Test
    void resamplingAveragesNumbersKeepsTheLastLabelAndLeavesGaps() {
        Table table = read(
                resampled(4),
                "time_ms,a,mode,lab\n"
                        + lines(
                                12,
                                i -> (1000 * (i < 8 ? i : i + 100) - 30 * (i % 2)) + "," + i + ","
                                        + (i % 4 == 3 ? "on" : "off") + "," + (i == 5 ? "9" : "")));
        assertThat(show(table)).isEqualTo("time_ms a mode lab / 0 1.5 on _ / 4000 5.5 on 9 / 108000 9.5 on _");
        assertThat(table.periodSeconds()).hasValue(4);
        assertThat(table.columns().get(1).max()).isEqualTo(9.5);
        assertThat(notes(table)).contains("in 2 runs");
        assertThatThrownBy(() -> read(resampled(4), "a,b\n1,2\n")).hasMessageContaining("--resample needs");
        assertThatThrownBy(() -> read(resampled(0.01), "time_s,b\n" + lines(9, i -> i + ",2")))
                .hasMessageContaining("made up");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"yyyy-MM-dd HH:mm", "MM/dd/yyyy HH:mm", "dd/MM/yyyy HH:mm", "yy-MM-dd HH:mm", "dd.MM.yyyy;HH:mm"
            })
    void daytimeRowsHaveAPeriodARunADayAndTheirTrueTimes(String pattern) {
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(java.time.ZoneOffset.UTC);
        IntFunction<Instant> time =
                i -> Instant.parse("2026-03-02T08:00:00Z").plusSeconds(86_400L * (i / 6) + 7200L * (i % 6));
        Table table = read((pattern.contains(";") ? "day;" : "") + "when;y\n"
                + lines(36, i -> format.format(time.apply(i)) + ";" + i));
        assertThat(table.periodSeconds()).hasValue(7200);
        RowClock clock = table.clock().orElseThrow();
        table.forEach((row, startsRun) -> {
            int i = (int) row[row.length - 1];
            assertThat(startsRun).isEqualTo(i % 6 == 0);
            assertThat(clock.seconds(row)).isEqualTo((double) time.apply(i).getEpochSecond());
        });
    }

    @Test
    void aChangeToSummerTimeIsNoGapWhereTheZoneIsWritten() {
        Table table = read("when,y\n"
                + lines(
                        30,
                        i -> "2026-03-29T0"
                                + (i < 15 ? "1:" + (45 + i) + ":00+01:00" : "3:%02d:00+02:00".formatted(i - 15))
                                + ",1"));
        assertThat(table.periodSeconds()).hasValue(60);
        assertThat(table.notes()).isEmpty();
    }

    @Test
    void burstsAndABacklogGiveTheBoardsPeriod() {
        for (IntToDoubleFunction millis : List.<IntToDoubleFunction>of(
                i -> 1000 * (i / 50) + 0.1 * (i % 50), i -> Math.max(20 * i, 2000 + 0.01 * i))) {
            Table table = read("time_ms,y\n" + lines(300, i -> millis.applyAsDouble(i) + ",1"));
            assertThat(table.periodSeconds().orElseThrow()).isCloseTo(0.02, withinPercentage(1));
            assertThat(table.notes()).isEmpty();
        }
    }

    @Test
    void anUnevenPaceIsSaid() {
        Random random = new Random(3);
        int[] now = {0};
        Table scattered = read("time_s,y\n" + lines(500, i -> (now[0] += 1 + random.nextInt(60)) + ",1"));
        assertThat(scattered.periodSeconds()).isEmpty();
        assertThat(notes(scattered)).contains("uneven", "--resample");
        assertThat(notes(read("time_s,y\n" + lines(4000, i -> (i < 3000 ? i : 2 * i - 3000) + ",1"))))
                .contains("uneven", "25 %");
    }

    @Test
    void aRelayIsACommandThatTrainsPredictsAndRuns(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        double[] y = {0};
        Path log = Files.writeString(
                folder.resolve("log.csv"),
                "y,relay\n"
                        + lines(400, i -> {
                            boolean on = random.nextBoolean();
                            String row = y[0] + (on ? ",ON" : ",off");
                            y[0] = 0.8 * y[0] + (on ? 1 : 0);
                            return row;
                        }));
        Path model = folder.resolve("model.elm");
        Cli.run("train", log, "--target", "y", "--command", "relay", "--method", "relm", "--lags", 1, "-o", model)
                .ok();
        assertThat(ModelFile.read(model).model().inputs().get(0).isSwitch()).isTrue();
        assertThat(Cli.run("predict", model, log).ok()).hasLineCount(401);
        assertThat(Cli.runWithInput(Files.readString(log), "run", model, "--port", "-")
                        .ok())
                .hasLineCount(400);
    }

    @Test
    void aRareTargetIsTaughtAndScoredOnlyWhereItWasMeasured(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        Path log = Files.writeString(
                folder.resolve("log.csv"),
                "time,tag,value\n"
                        + lines(600, i -> {
                            double x = random.nextDouble();
                            return at(i) + ",x," + x + (i % 10 == 0 ? "\n" + at(i) + ",lab," + 2 * x : "");
                        }));
        Path model = folder.resolve("model.elm");
        Cli.run("train", log, "--target", "lab", "--method", "relm", "-o", model)
                .ok();
        String reply = Cli.runWithInput("x:0.9\n", "run", model, "--port", "-").ok();
        assertThat(Double.parseDouble(reply.split("[:,]", -1)[1])).isCloseTo(1.8, withinPercentage(5));
        assertThat(Cli.run("replay", model, log).err()).contains("over 60 rows");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "DateTime,TagName,Value,Quality,OPCQuality~%1$s,a,%3$s,0,%4$s",
                "time,tag,value,quality~%1$s,a,%3$s,%4$s.0",
                "tagid,intvalue,floatvalue,stringvalue,datevalue,dataintegrity,t_stamp~7,,%3$s,,,%4$s,%2$s",
                "tagid,intvalue,floatvalue,stringvalue,datevalue,dataintegrity,t_stamp~7,%3$s,NULL,,,%4$s,%2$s"
            })
    void aReadingWithABadOpcCodeIsMissing(String header, String row) {
        Table table = read(header + "\n"
                + lines(4, i -> row.formatted(at(i), START.plusSeconds(i).toEpochMilli(), i + 1, i == 2 ? 24 : 192)));
        assertThat(show(table)).endsWith(" / * 1 / * 2 / * _ / * 4");
    }

    @Test
    void aQualityOfZeroIsGoodWhereNoOpcCodeShows() {
        assertThat(show(read("time,tag,value,quality\n" + lines(2, i -> at(i) + ",a," + i + ",0"))))
                .endsWith("* 0 / * 1");
    }

    @Test
    void influxGroupsBecomeColumnsAndItsLineProtocolIsRefused() {
        IntFunction<String> nanos = i -> START.plusSeconds(i % 2).toEpochMilli() + "000000";
        assertThat(show(read(
                        "name,tags,time,mean\n" + lines(4, i -> "air,room=" + i / 2 + "," + nanos.apply(i) + "," + i))))
                .endsWith(" / * 0 2 / * 1 3");
        assertThatThrownBy(() -> read(lines(9, i -> "air,room=a temp=1.5,hum=" + i + "i " + nanos.apply(i))))
                .hasMessageContaining("pairs");
    }

    @Test
    void tagsThatAreNumbersNameTheirColumns() {
        assertThat(show(read("time,sensor_id,value\n" + lines(6, i -> at(i / 2) + "," + (9 - i % 2) + "," + i))))
                .isEqualTo("time 9 8 / * 0 1 / * 2 3 / * 4 5");
    }
}
