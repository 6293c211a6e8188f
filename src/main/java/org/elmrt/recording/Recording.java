package org.elmrt.recording;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.wire.Decimal;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Schema;

/** Puts each value into the row that it belongs to, as {@code train} expects: one row per sample period. */
final class Recording {
    private static final String TIME = "time_s";

    /** Samples that are known to be lost get empty rows. A longer gap gets only this many empty rows, so that an outage cannot swamp the log. */
    private static final int MOST_EMPTY_ROWS = 100;

    private final LogFile log;
    private final List<String> commands;
    private final boolean clockless;
    private final SampleTimes times = new SampleTimes();
    private final Map<String, ColumnHealth> health = new LinkedHashMap<>();
    private boolean timed;
    private long rows;
    private long samples;
    private long unplaced;

    /** Ages count rows only back to here. */
    private long firstCountedRow;

    /**
     * Starts with no rows.
     *
     * @param commands the actuators' columns
     * @param clockless whether the time of arrival means nothing, as when a file is piped in
     */
    Recording(LogFile log, List<String> commands, boolean clockless) {
        this.log = log;
        this.commands = commands;
        this.clockless = clockless;
    }

    void add(Reading reading) {
        if (!reading.values().isEmpty()) {
            timed = !clockless || reading.boardMicros() != Frame.ABSENT;
            addRow(reading, clockless ? 0 : reading.arrivalMicros());
            reading.values()
                    .forEach((name, value) ->
                            setSampled(name, value, reading.values().keySet()));
        }
        reading.late().forEach((name, value) -> set(reading.age(), name, value));
    }

    private void addRow(Reading reading, long nowMicros) {
        long before = times.micros();
        boolean broken = times.advance(reading, nowMicros);
        long missing = broken || rows == 0 ? 0 : reading.lost();
        for (long i = 1; i <= Math.min(missing, MOST_EMPTY_ROWS); i++) {
            stamp(before + (times.micros() - before) / (missing + 1) * i);
        }
        if (broken || missing > MOST_EMPTY_ROWS) {
            firstCountedRow = rows;
        }
        stamp(times.micros());
        samples++;
    }

    private void stamp(long micros) {
        if (timed) {
            log.set(rows, TIME, BigDecimal.valueOf(micros, 6).toPlainString());
        }
        rows++;
    }

    /** The closed loop's own fields are no inputs of a model: one is the last row's command, the other a wish. */
    private void setSampled(String name, String value, Set<String> sent) {
        String command = stem(name, Schema.APPLIED);
        boolean isSetpoint = name.equals(ClosedLoop.SETPOINT) || sent.contains(stem(name, "_" + ClosedLoop.SETPOINT));
        if (commands.contains(command)) {
            if (rows - 1 > firstCountedRow) {
                set(1, command, value);
            }
        } else if (commands.isEmpty() || !isSetpoint) {
            set(0, name, value);
        }
    }

    /** Empty for a name without this ending. */
    private static String stem(String name, String ending) {
        return name.endsWith(ending) ? name.substring(0, name.length() - ending.length()) : "";
    }

    /** Notes a command that follows the newest sample. */
    void setCommand(String name, double value) {
        set(0, name, Decimal.spell(value));
    }

    private void set(int age, String name, String value) {
        long row = rows - 1 - age;
        if (row < firstCountedRow) {
            unplaced += value.isEmpty() ? 0 : 1;
            return;
        }
        String column = name.equals(TIME) && timed ? "board_" + TIME : name;
        log.set(row, column, value);
        if (!commands.contains(name)) {
            health.computeIfAbsent(column, unused -> new ColumnHealth()).add(value);
        }
    }

    SampleTimes times() {
        return times;
    }

    long samples() {
        return samples;
    }

    /** Adds what the log is like to a summary. */
    void describe(Map<String, Object> summary) {
        summary.put("samples", samples);
        summary.put("channels", List.copyOf(health.keySet()));
        if (timed) {
            summary.put("seconds", times.micros() / 1e6);
            summary.put("rate", times.rate());
            summary.put("jitter", times.jitter());
            summary.put("gaps", times.gaps());
        }
        summary.put("stuck", list(ColumnHealth::isStuck, ColumnHealth::longestRun));
        summary.put("missing", list(column -> column.count() < samples, column -> "in " + (samples - column.count())));
        if (unplaced > 0) {
            summary.put("unplaced", unplaced + " references to samples before the start or a gap");
        }
    }

    private String list(Predicate<ColumnHealth> notable, Function<ColumnHealth, String> remark) {
        StringJoiner items = new StringJoiner(", ").setEmptyValue("none");
        health.forEach((name, column) -> {
            if (notable.test(column)) {
                items.add(name + " " + remark.apply(column));
            }
        });
        return items.toString();
    }
}
