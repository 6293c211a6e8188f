package org.elmrt.api;

import java.util.List;
import java.util.function.Consumer;
import org.elmrt.model.MissingNumbers;
import org.elmrt.model.Signature;
import org.elmrt.window.Window;
import org.elmrt.window.WindowStage;

/**
 * The feature stage of a model that was trained with {@code --window}. Its features are that model's inputs.
 *
 * <pre>{@code
 * ElmWindow window = elm.window();
 * if (window.add(x, y, z)) {
 *     double estimate = elm.predict(window.features());
 * }
 * }</pre>
 *
 * <p>Use an instance from one thread at a time. It allocates nothing once the JVM has compiled it.
 */
public final class ElmWindow {
    private final List<String> channels;
    private final WindowStage stage;
    private final MissingNumbers missing;
    private final boolean hasCodes;
    private final double[] sample;

    ElmWindow(Signature model) {
        Window window = model.window();
        if (window == null) {
            throw new IllegalStateException("the model was trained without --window");
        }
        channels = window.names();
        stage = new WindowStage(window);
        missing = new MissingNumbers(window.missing());
        hasCodes = missing.codes().length > 0;
        sample = new double[channels.size()];
    }

    /** The names of a sample's values. */
    public List<String> channels() {
        return channels;
    }

    /** Takes the next raw sample, and returns whether it ends a window. */
    public boolean add(double... values) {
        Elm.requireLength("values in a sample", values, sample.length);
        for (int i = 0; i < sample.length; i++) {
            sample[i] = missing.filter(values[i]);
        }
        return stage.add(sample);
    }

    /**
     * Takes {@code count} samples at once from an array for each channel, which is quicker, and hands on the features of
     * each window that they end. Codes for "no value" in the block become NaN.
     */
    public void add(double[][] block, int count, Consumer<double[]> windows) {
        if (block.length != sample.length) {
            throw new IllegalArgumentException("the model takes " + sample.length + " channels, not " + block.length);
        }
        for (int i = 0; hasCodes && i < block.length; i++) {
            for (int n = 0; n < count; n++) {
                block[i][n] = missing.filter(block[i][n]);
            }
        }
        stage.add(block, count, windows);
    }

    /** The last window's features, in an array that the next window overwrites. */
    public double[] features() {
        return stage.features();
    }

    /** Says that samples were missed. The unfinished window is dropped. */
    public void gap() {
        stage.restart();
    }
}
