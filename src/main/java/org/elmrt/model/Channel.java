package org.elmrt.model;

import java.util.List;

/**
 * One named input or target. A numeric channel is scaled as {@code (value - center) * gain}. A categorical one takes
 * the index of a label as its value and is encoded as one indicator per label.
 *
 * @param labels the categories as the training file spelt them; empty for a numeric channel
 * @param gain zero for a channel that never moved in training, which the model then ignores
 * @param low the least value seen in training
 * @param high the greatest value seen in training
 */
public record Channel(String name, List<String> labels, double center, double gain, double low, double high) {
    public Channel {
        labels = List.copyOf(labels);
        Limits.require("the number of labels of '" + name + "'", labels.size(), 0, Limits.LABELS);
        if (!Double.isFinite(center + gain + low + high) || gain < 0 || low > high) {
            throw new BadInputException("the values of '" + name + "' are too large to scale");
        }
    }

    /** A numeric channel on which {@code center + spread} scales to 1. */
    public static Channel numeric(String name, double center, double spread, double low, double high) {
        return new Channel(name, List.of(), center, low < high && spread > 0 ? 1 / spread : 0, low, high);
    }

    public static Channel categorical(String name, List<String> labels) {
        return new Channel(name, labels, 0, 1, 0, labels.size() - 1);
    }

    public boolean isCategorical() {
        return !labels.isEmpty();
    }

    /** How many encoded values stand for this channel. */
    public int width() {
        return Math.max(1, labels.size());
    }
}
