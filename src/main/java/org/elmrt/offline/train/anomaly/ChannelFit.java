package org.elmrt.offline.train.anomaly;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.elmrt.detect.Baseline;
import org.elmrt.detect.ChannelTests;
import org.elmrt.detect.ChannelTests.Related;
import org.elmrt.detect.Relation;
import org.elmrt.detect.SignalTests;
import org.elmrt.model.Channel;

/**
 * Makes the tests of each numeric channel, and notes their held-out scores.
 *
 * @param share the part of healthy rows in which each test may fail
 * @param caution scales the least thresholds; 1 at the usual share
 */
record ChannelFit(HealthyLog log, double share, double caution, HeldOutScores heldOut) {
    /** A numeric channel, at its index among the inputs and among the encoded ones. */
    private record Numeric(int input, int column, Resolution resolution) {}

    List<ChannelTests> tests(List<Channel> channels) {
        List<Numeric> numerics = new ArrayList<>();
        for (int i = 0, column = 0;
                i < channels.size();
                column += channels.get(i++).width()) {
            if (!channels.get(i).isCategorical()) {
                numerics.add(new Numeric(i, column, Resolution.of(channels.get(i), log.column(column))));
            }
        }
        RelationSearch search = new RelationSearch(log);
        Map<Numeric, SignalTests> own = new HashMap<>();
        Map<Numeric, Related> related = new HashMap<>();
        // Those whose sensor would break a relation if it stuck at its rest value, so that a stop can be told from
        // that.
        Set<Numeric> checkedAtRest = new HashSet<>();
        for (Numeric channel : numerics) {
            SignalTests alone = calibrate(channel, RelationFit.ofMean(log.column(channel.column)), 0);
            own.put(channel, alone);
            search.find(channel.column).ifPresent(fit -> {
                Relation relation = fit.without(-1);
                relation.accept(0);
                SignalTests tests = calibrate(channel, fit, alone.baseline().shiftLimit());
                related.put(channel, new Related(relation, tests, fit.usualLeverage(relation)));
                for (Numeric stuck : numerics) {
                    double rest = stuck.resolution.restValue();
                    if (!Double.isNaN(rest)
                            && !checkedAtRest.contains(stuck)
                            && fit.residualIfStuck(relation, channel.column, stuck.column, rest)
                                    > tests.baseline().shiftLimit()) {
                        checkedAtRest.add(stuck);
                    }
                }
            });
        }
        return numerics.stream()
                .map(channel -> new ChannelTests(
                        channel.input,
                        channel.resolution.stillLimit(),
                        checkedAtRest.contains(channel) ? channel.resolution.restValue() : Double.NaN,
                        Objects.requireNonNull(own.get(channel)),
                        related.get(channel)))
                .toList();
    }

    private SignalTests calibrate(Numeric channel, RelationFit relation, double ownShift) {
        BaselineFit fit = new BaselineFit(log, relation.heldOut(), channel.resolution);
        Baseline baseline = fit.baseline(share, caution, relation.hidden().nodes() > 0, ownShift);
        heldOut.add(channel.input, fit.scores(baseline));
        return new SignalTests(baseline);
    }
}
