package org.elmrt.window;

import java.util.Arrays;

/**
 * Turns the references of samples into those of windows. A sample's belong to the first window that holds it. A window
 * gets the mean of its numbers, and its label unless it also holds another. Samples count from 1 since the last
 * restart. One thread; nothing is allocated.
 */
public final class WindowReferences {
    private final int length;
    private final int hop;
    private final boolean[] isClass;
    private final double[] sums;
    private final int[] counts;
    private final double[] labels;
    // Per class, the last sample with its present label, and the last with another.
    private final long[] labelledAt;
    private final long[] otherwiseAt;
    private long closed;

    public WindowReferences(Window window, boolean[] isClass) {
        length = window.length();
        hop = window.hop();
        this.isClass = isClass.clone();
        sums = new double[isClass.length];
        counts = new int[isClass.length];
        labels = new double[isClass.length];
        labelledAt = new long[isClass.length];
        otherwiseAt = new long[isClass.length];
    }

    /** The number, from 0, of the first window that holds a sample; or -1 if none does. */
    public long windowOf(long sample) {
        long window = Math.max(0, Math.floorDiv(sample - length + hop - 1, hop));
        return sample > window * hop ? window : -1;
    }

    /** The number of the window that is being filled. */
    public long open() {
        return closed;
    }

    /** Whether a target's label differs from its last one. */
    public boolean changes(int target, double label) {
        return isClass[target] && labelledAt[target] > 0 && !Double.isNaN(label) && label != labels[target];
    }

    /** Takes a target's reference for a sample of the open window. Any other is ignored, as is NaN. */
    public void add(long sample, int target, double reference) {
        if (Double.isNaN(reference) || sample <= closed * hop) {
            return;
        }
        if (changes(target, reference)) {
            otherwiseAt[target] = labelledAt[target];
        }
        labels[target] = reference;
        labelledAt[target] = sample;
        sums[target] += reference;
        counts[target]++;
    }

    /** Ends the open window, and writes its references from {@code at} on: NaN where it has none. */
    public void close(double[] references, int at) {
        for (int t = 0; t < sums.length; t++) {
            boolean known = counts[t] > 0 && otherwiseAt[t] <= closed * hop;
            references[at + t] = !known ? Double.NaN : isClass[t] ? labels[t] : sums[t] / counts[t];
            sums[t] = 0;
            counts[t] = 0;
        }
        closed++;
    }

    public void restart() {
        Arrays.fill(sums, 0);
        Arrays.fill(counts, 0);
        Arrays.fill(labelledAt, 0);
        Arrays.fill(otherwiseAt, 0);
        closed = 0;
    }
}
