package org.elmrt.offline.export;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.elmrt.learn.Estimator;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;

/** Refuses a model whose predictions 24 bits would spoil, rather than write a header that is quietly wrong. */
final class FloatFitness {
    /** The most that one rounding may be worth, as a share of a channel's training span. */
    private static final double TOLERANCE = 1e-3;

    private static final double ROUNDOFF = Math.ulp(1f) / 2;

    private FloatFitness() {}

    /** Values cross the header's interface as floats, whatever it computes in. */
    static void requireChannels(List<Channel> inputs, List<Channel> targets) {
        for (Channel channel : Stream.concat(inputs.stream(), targets.stream()).toList()) {
            float greatest = (float) Math.max(Math.abs(channel.low()), Math.abs(channel.high()));
            double span = channel.high() - channel.low();
            if (Float.isInfinite(greatest) || (span > 0 && Math.ulp(greatest) / 2.0 > TOLERANCE * span)) {
                throw new BadInputException(
                        "a C float cannot resolve '" + channel.name() + "', which runs from " + channel.low() + " to "
                                + channel.high() + ": subtract its offset or change its unit, and train again");
            }
        }
    }

    /** Features are of order one, so their roundings add up to about the roundoff times the weights' length. */
    static void requireReadout(Estimator estimator) {
        int output = 0;
        for (Channel target : estimator.model().targets()) {
            double span = target.isCategorical() ? 1 : (target.high() - target.low()) * target.gain();
            for (int i = 0; i < target.width(); i++, output++) {
                double length = Math.sqrt(Arrays.stream(Weights.of(estimator.readout(), output))
                        .map(weight -> weight * weight)
                        .sum());
                if (span > 0 && ROUNDOFF * length > TOLERANCE * span) {
                    throw new BadInputException(String.format(
                            Locale.ROOT,
                            "the weights of '%s' (about %.0e) cancel more finely than a C float resolves:"
                                    + " train with a larger --ridge, or export with --double",
                            target.name(),
                            length));
                }
            }
        }
    }
}
