package org.elmrt.control;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.jspecify.annotations.Nullable;

/**
 * All that a user tells the controller. Commands and outputs go by their names in the training file.
 *
 * @param smoothness above 1 the actuators move less and the loops are slower; below 1, the reverse
 * @param fallback the PID that drives when the model cannot, or null for the one that follows from the model
 * @param plausible the readings that a sound sensor can give; an output without an entry is judged by the model
 * @param keep soft limits on outputs, which count for more than any setpoint
 * @param shadow whether another controller drives, so that the commands are only reported
 * @param fallsBack whether anything drives when the model is in doubt; if not, the command is the safe one
 */
public record ControlSettings(
        Map<String, CommandLimits> limits,
        double smoothness,
        @Nullable PidGains fallback,
        Map<String, Range> plausible,
        Map<String, Range> keep,
        boolean shadow,
        boolean fallsBack) {
    /** Stands for the name of the model's first command or output. */
    public static final String FIRST = "";

    /** A range of an output, in its own units. */
    public record Range(double low, double high) {
        public static final Range ALL = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

        public boolean isLimited() {
            return low > Double.NEGATIVE_INFINITY || high < Double.POSITIVE_INFINITY;
        }

        public double nearest(double value) {
            return CommandLimits.clamp(value, low, high);
        }

        /** Whether a value lies outside. NaN does not. */
        public boolean excludes(double value) {
            return value < low || value > high;
        }
    }

    public ControlSettings {
        limits = Map.copyOf(limits);
        plausible = Map.copyOf(plausible);
        keep = Map.copyOf(keep);
        if (!(smoothness >= 0.1 && smoothness <= 10)) {
            throw new BadInputException("the smoothness must be from 0.1 to 10, not " + smoothness);
        }
        for (Range range : plausible.values()) {
            if (!(range.low < range.high && Double.isFinite(range.high - range.low))) {
                throw new BadInputException("the plausible range must be two numbers, the lower first, not " + range.low
                        + ":" + range.high);
            }
        }
        for (Range range : keep.values()) {
            if (!(range.low < range.high) || !range.isLimited()) {
                throw new BadInputException(
                        "a range to keep needs one end or two, the lower first, not " + range.low + ":" + range.high);
            }
        }
    }

    /** The limits of a model's only command, and the defaults for the rest. */
    public static ControlSettings of(CommandLimits limits) {
        return of(Map.of(FIRST, limits));
    }

    /** The limits of each command, and the defaults for the rest. */
    public static ControlSettings of(Map<String, CommandLimits> limits) {
        return new ControlSettings(limits, 1, null, Map.of(), Map.of(), false, true);
    }

    public ControlSettings withSmoothness(double other) {
        return new ControlSettings(limits, other, fallback, plausible, keep, shadow, fallsBack);
    }

    public ControlSettings withFallback(PidGains other) {
        return new ControlSettings(limits, smoothness, other, plausible, keep, shadow, true);
    }

    public ControlSettings withoutFallback() {
        return new ControlSettings(limits, smoothness, null, plausible, keep, shadow, false);
    }

    public ControlSettings withPlausible(double low, double high) {
        return withPlausible(FIRST, low, high);
    }

    public ControlSettings withPlausible(String output, double low, double high) {
        return new ControlSettings(
                limits, smoothness, fallback, with(plausible, output, low, high), keep, shadow, fallsBack);
    }

    /** Either end may be infinite. */
    public ControlSettings withKeep(String output, double low, double high) {
        return new ControlSettings(
                limits, smoothness, fallback, plausible, with(keep, output, low, high), shadow, fallsBack);
    }

    public ControlSettings withShadow(boolean other) {
        return new ControlSettings(limits, smoothness, fallback, plausible, keep, other, fallsBack);
    }

    private static Map<String, Range> with(Map<String, Range> ranges, String output, double low, double high) {
        Map<String, Range> more = new HashMap<>(ranges);
        more.put(output, new Range(low, high));
        return more;
    }

    /** The entry for each of these channels. A name that is none of theirs is refused. */
    public static <T> List<Optional<T>> byChannel(Map<String, T> named, List<Channel> channels) {
        List<String> names = channels.stream().map(Channel::name).toList();
        for (String name : named.keySet()) {
            if (!name.equals(FIRST) && !names.contains(name)) {
                throw new BadInputException("'" + name + "' is none of the model's " + String.join(", ", names));
            }
        }
        if (named.containsKey(FIRST) && named.containsKey(names.get(0))) {
            throw new BadInputException("'" + names.get(0) + "' is set twice, with its name and without");
        }
        return names.stream()
                .map(name -> Optional.ofNullable(
                        named.get(name.equals(names.get(0)) && named.containsKey(FIRST) ? FIRST : name)))
                .toList();
    }
}
