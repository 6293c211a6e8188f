package org.elmrt.window;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How raw samples become a model's inputs.
 *
 * @param length the samples in a window
 * @param hop the samples from one window's end to the next one's
 * @param centers where each band is most sensitive, rising from 0 to {@link #bins}, which is half the sample rate. A
 *     band is a triangle that falls to nothing at its neighbours' centers
 * @param periodSeconds the time between samples, or 0 where it is unknown
 * @param missing the numbers and words that stand for "no value" in a sample
 */
public record Window(
        List<Source> sources, int length, int hop, List<Integer> centers, double periodSeconds, List<String> missing) {
    public static final int SHORTEST = 16;

    /** Also for the hop: a board tells replies apart by the low 16 bits of a sample's number. */
    public static final int LONGEST = 1 << 15;

    /** Added to each power, as a share of the channel's variance in training, so that silence has a logarithm. It lies above the rounding of a 32-bit float. */
    public static final double FLOOR = 1e-10;

    /**
     * One raw channel.
     *
     * @param deviation its standard deviation in training, to which band powers are relative
     * @param hasLevel whether its mean is among the features
     */
    public record Source(String name, double deviation, boolean hasLevel) {
        public Source withLevel(boolean level) {
            return new Source(name, deviation, level);
        }
    }

    public Window {
        sources = List.copyOf(sources);
        centers = List.copyOf(centers);
        missing = List.copyOf(missing);
        boolean sound = length >= SHORTEST
                && length <= LONGEST
                && hop >= 1
                && hop <= LONGEST
                && centers.size() > 1
                && centers.get(0) == 0
                && centers.get(centers.size() - 1) == bins(length)
                && centers.equals(centers.stream().distinct().sorted().toList())
                && !sources.isEmpty()
                && sources.stream().allMatch(source -> source.deviation > 0);
        if (!sound) {
            throw new IllegalArgumentException(
                    "a window of " + length + " cannot have the hop " + hop + " and the bands " + centers);
        }
    }

    /** The frequencies in the spectrum of a window, which is padded with zeros to a power of two. */
    public static int bins(int length) {
        return Integer.highestOneBit(length - 1);
    }

    public List<String> names() {
        return sources.stream().map(Source::name).toList();
    }

    /** The names of the features, in the order in which {@link WindowStage} gives them. */
    public List<String> features() {
        List<String> names = new ArrayList<>();
        for (Source source : sources) {
            if (source.hasLevel) {
                names.add(source.name + "_level");
            }
            names.addAll(List.of(source.name + "_rms", source.name + "_peak", source.name + "_kurtosis"));
            for (int band = 1; band <= centers.size(); band++) {
                names.add(source.name + "_band_" + band);
            }
        }
        return names;
    }

    /** For each feature, the index of its source. */
    public int[] featureSources() {
        return IntStream.range(0, sources.size())
                .flatMap(source -> IntStream.generate(() -> source)
                        .limit(withSources(List.of(sources.get(source)))
                                .features()
                                .size()))
                .toArray();
    }

    /** Each band's center in hertz, or in cycles per sample where the period is unknown. */
    public List<Double> frequencies() {
        double rate = periodSeconds > 0 ? 1 / periodSeconds : 1;
        return centers.stream()
                .map(center -> rate * center / (2 * bins(length)))
                .toList();
    }

    /** The weight of a window's sample n. A sine discounts the ends less than the usual squared one, so band powers scatter less. */
    public double taper(int n) {
        return Math.sin(Math.PI * (n + 0.5) / length);
    }

    /** Times this, the powers of all bins add up to the window's variance (Parseval). */
    public double powerScale() {
        return 2.0 / length / bins(length);
    }

    public Window withHop(int other) {
        return new Window(sources, length, other, centers, periodSeconds, missing);
    }

    public Window withSources(List<Source> others) {
        return new Window(others, length, hop, centers, periodSeconds, missing);
    }
}
