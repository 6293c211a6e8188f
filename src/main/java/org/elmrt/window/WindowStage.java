package org.elmrt.window;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.util.function.Consumer;

/** Gathers raw samples, and gives the features of each window that they complete. One thread; nothing is allocated. */
public final class WindowStage {
    private final Window.Source[] sources;
    private final int length;
    private final int hop;
    private final Spectrum spectrum;
    private final double[][] samples;
    private final double[] features;
    /** The samples that the next window has so far; below zero between windows that do not touch. */
    private int filled;

    public WindowStage(Window window) {
        sources = window.sources().toArray(Window.Source[]::new);
        length = window.length();
        hop = window.hop();
        spectrum = new Spectrum(window);
        samples = new double[sources.length][ALIGNED + length];
        features = new double[window.features().size()];
    }

    /** Takes a sample, whose first values are those of the window's sources. Returns whether it ends a window. */
    public boolean add(double[] sample) {
        if (filled >= 0) {
            int source = 0;
            do {
                samples[source][ALIGNED + filled] = sample[source];
            } while (++source < samples.length);
        }
        if (++filled < length) {
            return false;
        }
        describe();
        return true;
    }

    /** Takes {@code count} samples from an array for each source, and hands on the features of each window that they end. */
    public void add(double[][] block, int count, Consumer<double[]> windows) {
        for (int from = 0, taken; from < count; from += taken) {
            taken = Math.min(count - from, length - filled);
            int skipped = Math.max(0, -filled);
            for (int source = 0; taken > skipped && source < samples.length; source++) {
                System.arraycopy(
                        block[source], from + skipped, samples[source], ALIGNED + filled + skipped, taken - skipped);
            }
            filled += taken;
            if (filled == length) {
                describe();
                windows.accept(features);
            }
        }
    }

    private void describe() {
        for (int source = 0, at = 0; source < samples.length; source++) {
            at = spectrum.describe(samples[source], sources[source], features, at);
            if (hop < length) {
                System.arraycopy(samples[source], ALIGNED + hop, samples[source], ALIGNED, length - hop);
            }
        }
        filled = length - hop;
    }

    /** Those of the last window, which the next overwrites. A channel's are NaN if one of its samples was. */
    public double[] features() {
        return features;
    }

    /** Drops the unfinished window, so that none spans a gap. */
    public void restart() {
        filled = 0;
    }
}
