package org.elmrt.forecast;

import org.elmrt.model.Limits;

/**
 * A channel's running mean at each point of a cycle: p[row mod period] += rate (value - p). With a period of one row it is
 * the channel's level.
 *
 * @param source an encoded input or target, counted as in a {@code Tap}
 */
public record CycleProfile(int source, int period, double rate) {
    public CycleProfile {
        Limits.require("the length of a cycle", period, 1, Limits.LAG);
    }
}
