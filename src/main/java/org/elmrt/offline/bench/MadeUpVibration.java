package org.elmrt.offline.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.elmrt.model.Channel;
import org.elmrt.window.Window;

/** Raw samples with the level, the RMS and the spectrum that a window's features had on average in training. */
final class MadeUpVibration {
    private static final int TONES_PER_BAND = 4;

    private MadeUpVibration() {}

    /** Fills the first values of each row, one for each of the window's sources. */
    static void fill(Window window, List<Channel> features, double[][] rows, SplittableRandom random) {
        Map<String, Double> usual =
                features.stream().collect(Collectors.toMap(Channel::name, feature -> feature.unscale(0)));
        List<Integer> centers = window.centers();
        for (int source = 0; source < window.sources().size(); source++) {
            String name = window.sources().get(source).name();
            double[] powers = IntStream.rangeClosed(1, centers.size())
                    .mapToDouble(band -> Math.exp(usual.getOrDefault(name + "_band_" + band, 0.0)))
                    .toArray();
            // A tone of amplitude a has the variance a² / 2.
            double scale = usual.getOrDefault(name + "_rms", 0.0)
                    * Math.sqrt(2.0 / TONES_PER_BAND / Arrays.stream(powers).sum());
            for (double[] row : rows) {
                row[source] = usual.getOrDefault(name + "_level", 0.0);
            }
            for (int tone = 0; tone < TONES_PER_BAND * centers.size(); tone++) {
                int band = tone / TONES_PER_BAND;
                double bin = random.nextDouble(
                        (centers.get(Math.max(0, band - 1)) + centers.get(band)) / 2.0,
                        (centers.get(band) + centers.get(Math.min(centers.size() - 1, band + 1))) / 2.0);
                // Whole cycles, so that the rows can be repeated without a click.
                double cycles = Math.ceil(rows.length * bin / (2 * Window.bins(window.length())));
                double phase = random.nextDouble();
                double amplitude = scale * Math.sqrt(powers[band]);
                for (int row = 0; row < rows.length; row++) {
                    rows[row][source] += amplitude * Math.sin(2 * Math.PI * (phase + cycles * row / rows.length));
                }
            }
        }
    }
}
