package org.elmrt.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a model reads and predicts, and which present and past values it looks at.
 *
 * @param labelDelay a row's target becomes known just before the row this many later is predicted
 * @param commands the indices of the inputs that are actuators
 * @param periodSeconds the time between rows, or 0 where it is unknown
 */
public record Signals(
        List<Channel> inputs,
        List<Channel> targets,
        List<Tap> taps,
        int labelDelay,
        List<Integer> commands,
        double periodSeconds) {
    public static final List<Integer> NO_COMMAND = List.of();

    public Signals {
        inputs = List.copyOf(inputs);
        targets = List.copyOf(targets);
        taps = List.copyOf(taps);
        commands = List.copyOf(commands);
        Limits.require("the number of inputs", inputs.size(), 0, Limits.INPUTS);
        Limits.require("the number of targets", targets.size(), 1, Limits.TARGETS);
        Limits.require("the number of inputs and lagged values", taps.size(), 1, Limits.REGRESSORS);
        Limits.require("the label delay", labelDelay, 1, Limits.LAG);
        for (int command : commands) {
            Limits.require("a command's index", command, 0, inputs.size() - 1);
        }
        if (!(periodSeconds >= 0 && Double.isFinite(periodSeconds))) {
            throw new BadInputException("the sample period must be a positive number of seconds, not " + periodSeconds);
        }
        Set<String> names = new HashSet<>();
        for (Channel channel : joined(inputs, targets)) {
            if (!names.add(channel.name())) {
                throw new BadInputException("'" + channel.name() + "' is named twice among the inputs and targets");
            }
        }
        int inputWidth = width(inputs);
        int width = inputWidth + width(targets);
        for (Tap tap : taps) {
            Limits.require("a regressor's source", tap.source(), 0, width - 1);
            Limits.require("a lag", tap.lag(), tap.source() < inputWidth ? 0 : labelDelay, Limits.LAG);
        }
    }

    /** Signals that look at the present inputs only. */
    public static Signals of(List<Channel> inputs, List<Channel> targets) {
        return new Signals(inputs, targets, taps(inputs, targets, 1, NO_COMMAND, 0, 0), 1, NO_COMMAND, 0);
    }

    /**
     * The usual taps: the present inputs, {@code inputLags} past values of each, and the {@code targetLags} newest
     * values of each target that the label delay allows. A row's own command acts too late to be among them.
     */
    public static List<Tap> taps(
            List<Channel> inputs,
            List<Channel> targets,
            int labelDelay,
            List<Integer> commands,
            int inputLags,
            int targetLags) {
        int inputWidth = width(inputs);
        int outputs = width(targets);
        long count = inputWidth * (inputLags + 1L) + (long) outputs * targetLags;
        Limits.require("the number of inputs and lagged values", count, 1, Limits.REGRESSORS);
        List<Integer> commandSources = sources(inputs, commands);
        List<Tap> taps = new ArrayList<>();
        for (int lag = 0; lag <= inputLags; lag++) {
            for (int source = 0; source < inputWidth; source++) {
                if (lag > 0 || !commandSources.contains(source)) {
                    taps.add(new Tap(source, lag));
                }
            }
        }
        for (int lag = labelDelay; lag < labelDelay + targetLags; lag++) {
            for (int output = 0; output < outputs; output++) {
                taps.add(new Tap(inputWidth + output, lag));
            }
        }
        return taps;
    }

    public Signals withTaps(List<Tap> others) {
        return new Signals(inputs, targets, others, labelDelay, commands, periodSeconds);
    }

    public Signals withInputs(List<Channel> others) {
        return new Signals(others, targets, taps, labelDelay, commands, periodSeconds);
    }

    /** Every channel with these codes for "no value". */
    public Signals withMissing(List<String> codes) {
        return new Signals(
                inputs.stream().map(input -> input.withMissing(codes)).toList(),
                targets.stream().map(target -> target.withMissing(codes)).toList(),
                taps,
                labelDelay,
                commands,
                periodSeconds);
    }

    public Signals withLags(int inputLags, int targetLags) {
        return withTaps(taps(inputs, targets, labelDelay, commands, inputLags, targetLags));
    }

    /** The number of encoded inputs, and so the source index of the first encoded target. */
    public int inputWidth() {
        return width(inputs);
    }

    /** The number of encoded targets: one per numeric target and one per class. */
    public int outputs() {
        return width(targets);
    }

    public boolean hasCommand() {
        return !commands.isEmpty();
    }

    /** The inputs that are actuators. */
    public List<Channel> commandChannels() {
        return commands.stream().map(inputs::get).toList();
    }

    /** Their places among the encoded inputs. */
    public List<Integer> commandSources() {
        return sources(inputs, commands);
    }

    private static List<Integer> sources(List<Channel> inputs, List<Integer> some) {
        return some.stream().map(input -> width(inputs.subList(0, input))).toList();
    }

    /** Where a target starts among the {@link #outputs}. */
    public int firstOutput(int target) {
        return width(targets.subList(0, target));
    }

    /** Whether the regressors are just the present inputs, in their order. */
    public boolean isStatic() {
        for (int i = 0; i < taps.size(); i++) {
            if (taps.get(i).source() != i || taps.get(i).lag() != 0) {
                return false;
            }
        }
        return true;
    }

    public int longestLag() {
        int longest = 0;
        for (Tap tap : taps) {
            longest = Math.max(longest, tap.lag());
        }
        return longest;
    }

    /** The channel that an encoded source belongs to. */
    public Channel channelOf(int source) {
        int end = 0;
        for (Channel channel : joined(inputs, targets)) {
            end += channel.width();
            if (source < end) {
                return channel;
            }
        }
        throw new IndexOutOfBoundsException(source);
    }

    public static int width(List<Channel> channels) {
        int width = 0;
        for (Channel channel : channels) {
            width += channel.width();
        }
        return width;
    }

    private static List<Channel> joined(List<Channel> inputs, List<Channel> targets) {
        List<Channel> all = new ArrayList<>(inputs);
        all.addAll(targets);
        return all;
    }
}
