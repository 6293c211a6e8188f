package org.elmrt.service;

import java.util.Locale;
import java.util.StringJoiner;
import org.elmrt.control.ControlStatus;
import org.elmrt.telemetry.Counter;
import org.elmrt.telemetry.Telemetry;
import org.elmrt.telemetry.Trace;
import org.elmrt.wire.Decimal;
import org.elmrt.wire.Schema;

/** The loop's state in one line of text. */
final class StatusLine {
    private static final double QUIET_SECONDS = 2;

    private StatusLine() {}

    /** For a terminal, each second. It avoids {@code String.format}, whose garbage would add up. */
    static String live(Telemetry now, Schema schema, boolean linkUp) {
        StringBuilder line =
                new StringBuilder(160).append(now.count(Counter.SAMPLES)).append(" frames");
        if (!linkUp) {
            line.append(" | port away");
        } else if (now.silenceSeconds() > Math.max(QUIET_SECONDS, 3 * now.observedPeriodSeconds())) {
            line.append(" | silent for ").append((long) now.silenceSeconds()).append(" s");
        } else if (now.observedPeriodSeconds() > 0) {
            number(line.append(" at "), 1 / now.observedPeriodSeconds(), 3).append(" Hz");
        }
        Trace trace = now.trace();
        if (trace.rows() > 0) {
            for (int i = 0; i < schema.commands().size(); i++) {
                number(line.append(" | ").append(schema.commands().get(i)).append(' '), trace.command(0, i), 4);
            }
            number(line.append(" | ").append(schema.estimates().get(0)).append(' '), trace.estimate(0, 0), 5);
            if (!Double.isNaN(trace.deviation(0, 0))) {
                number(line.append(" sd "), trace.deviation(0, 0), 2);
            }
        }
        line.append(now.isLearning() ? " | learned " : " | frozen at ").append(now.learned());
        line.append(" | bad ").append(now.count(Counter.BAD) + now.count(Counter.MISMATCHED));
        line.append(" | status ").append(now.status());
        ControlStatus.names(now.status()).forEach(name -> line.append(", ").append(name));
        return line.toString();
    }

    private static StringBuilder number(StringBuilder line, double value, int digits) {
        double unit = Math.pow(10, Math.floor(Math.log10(Math.abs(value))) + 1 - digits);
        return line.append(Decimal.spell(unit > 0 ? Math.rint(value / unit) * unit : value));
    }

    /** Every counter that is not zero, as {@code name count} pairs. */
    static String totals(Telemetry now, long allocatedBytes) {
        StringJoiner totals = new StringJoiner(", ");
        for (Counter counter : Counter.values()) {
            if (now.count(counter) > 0 || counter == Counter.SAMPLES) {
                totals.add(counter.name().toLowerCase(Locale.ROOT) + " " + now.count(counter));
            }
        }
        return totals.add("learned " + now.learned())
                .add("allocated " + allocatedBytes)
                .toString();
    }
}
