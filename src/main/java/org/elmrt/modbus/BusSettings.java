package org.elmrt.modbus;

import java.util.List;
import org.elmrt.link.LineSettings;
import org.elmrt.model.BadInputException;

/**
 * What to read and write on a bus, and when.
 *
 * @param pollSeconds the time between polls, or NaN for the model's period
 * @param timeoutSeconds how long a unit may take to answer, or NaN for the default
 */
public record BusSettings(
        LineSettings line, double pollSeconds, double timeoutSeconds, List<Read> reads, List<Write> writes) {
    /**
     * A value to poll.
     *
     * @param missing the register's code for "no value", or NaN
     * @param onlyChanges whether a repeated value is missing, as suits an analyser that holds its last result
     */
    public record Read(Point point, double missing, boolean onlyChanges) {}

    /**
     * A part of the reply to write.
     *
     * @param safe what stands in for an estimate on a fault and at shutdown, or NaN
     * @param multiple whether to use the function for several items even for one
     * @param least with {@code most}, a command's limits, which rounding must not cross
     */
    public record Write(Point point, double safe, boolean multiple, double least, double most) {
        public Write(Point point, double safe, boolean multiple) {
            this(point, safe, multiple, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        }

        /** Refuses limits that the register would cut short, and with them perhaps the safe value. */
        public Write within(double low, double high) {
            String misfit = !(point.fits(low) && point.fits(high))
                    ? "do not fit"
                    : point.wire(low, low, high) == point.wire(high, low, high) ? "span less than one step of" : null;
            if (misfit != null) {
                throw new BadInputException(
                        "the --limits or --levels " + misfit + " the [[write]] of '" + point.name() + "'; "
                                + (point.table().holdsBits()
                                        ? "a coil holds 0 or 1, so give it a scale"
                                        : "change its type or scale"));
            }
            return new Write(point, safe, multiple, low, high);
        }
    }

    public BusSettings {
        reads = List.copyOf(reads);
        writes = List.copyOf(writes);
    }

    public List<String> readNames() {
        return reads.stream().map(read -> read.point().name()).toList();
    }
}
