package org.elmrt.offline.train.anomaly;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.elmrt.detect.ChannelTests;
import org.elmrt.detect.Detector;
import org.elmrt.model.Channel;
import org.elmrt.wire.Decimal;

/** What {@code train --anomaly} tells the user. */
public final class DetectorSummary {
    private static final int MOST_CHANNELS_SHOWN = 16;

    private DetectorSummary() {}

    public static List<String> lines(DetectorTrainer.Result result) {
        Detector detector = result.detector();
        List<String> lines = new ArrayList<>();
        lines.add("watching: " + detector.tests().size() + (detector.tests().size() == 1 ? " channel" : " channels")
                + ", learned from " + detector.samples() + " healthy rows");
        detector.tests().stream()
                .limit(MOST_CHANNELS_SHOWN)
                .forEach(channel -> lines.add("  " + describe(detector, channel)));
        if (detector.tests().size() > MOST_CHANNELS_SHOWN) {
            lines.add("  'elmrt inspect' shows the rest");
        }
        lines.add("false alarms: expect about " + detector.model().facts().get(DetectorTrainer.FALSE_ALARMS)
                + " % of rows while the machine runs as in this log; " + result.heldOutAlarms() + " of its "
                + detector.samples() + " rows had one when held out");
        long rowsToShow =
                Math.round(100 / Double.parseDouble(detector.model().facts().get(DetectorTrainer.FALSE_ALARMS)));
        if (detector.samples() < rowsToShow) {
            lines.add("  it takes " + rowsToShow + " rows to show so small a share, so the real one may be larger");
        }
        return lines;
    }

    private static String describe(Detector detector, ChannelTests channel) {
        List<String> partners = detector.partners(channel);
        Channel input = detector.inputs().get(channel.input());
        if (input.low() == input.high()) {
            return input.name() + ": alarm at any change";
        }
        return input.name() + ": alarm at a jump of " + figure(detector.jumpLimit(channel)) + ", a lasting step of "
                + figure(detector.shiftLimit(channel)) + creep(detector, channel)
                + (partners.isEmpty() ? "" : "; follows " + String.join(", ", partners));
    }

    private static String creep(Detector detector, ChannelTests channel) {
        if (Double.isInfinite(detector.mostCreepLimit(channel))) {
            return ", but at no slow creep, since it wanders in this log";
        }
        String least = figure(detector.leastCreepLimit(channel));
        String most = figure(detector.mostCreepLimit(channel));
        return " or a slow creep of " + (least.equals(most) ? most : least + " to " + most);
    }

    private static String figure(double value) {
        return Decimal.spell(new BigDecimal(value).round(new MathContext(2)).doubleValue());
    }
}
