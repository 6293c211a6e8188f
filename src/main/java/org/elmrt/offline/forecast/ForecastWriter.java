package org.elmrt.offline.forecast;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Status;
import org.elmrt.offline.data.cells.CsvText;
import org.elmrt.offline.replay.PredictionWriter;
import org.elmrt.wire.Decimal;

/** Writes a replay as CSV: each forecast and its standard deviation, then the row's status flags. */
public final class ForecastWriter implements ForecastReplay.Listener {
    private static final int BLOCK_BYTES = 1 << 16;

    private final PrintStream out;
    private final int forecasts;
    private final byte[] buffer;
    private int end;

    /** Nothing reaches {@code out} before the first rows do. */
    public ForecastWriter(ForecastPlan plan, PrintStream out) {
        this.out = out;
        forecasts = plan.horizons().size();
        byte[] header = plan.names().stream()
                .flatMap(name -> Stream.of(name, name + "_sd"))
                .map(CsvText::cell)
                .collect(Collectors.joining(",", "", ",status\n"))
                .getBytes(StandardCharsets.UTF_8);
        buffer = Arrays.copyOf(header, header.length + BLOCK_BYTES + (2 * forecasts + 1) * (Decimal.MAX_LENGTH + 1));
        end = header.length;
    }

    @Override
    public void forecast(Forecaster forecaster, long position, int status, double[] readings) {
        for (int h = 0; h < forecasts; h++) {
            append(forecaster.value(h), ',');
            append(forecaster.deviation(h), ',');
        }
        append(status & ~Status.FROZEN, '\n');
        if (end >= BLOCK_BYTES) {
            flush();
        }
    }

    public void flush() {
        PredictionWriter.write(buffer, end, out);
        end = 0;
    }

    private void append(double value, char after) {
        end = Decimal.format(value, buffer, end);
        buffer[end++] = (byte) after;
    }
}
