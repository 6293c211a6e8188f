package org.elmrt.offline.train;

import java.util.Arrays;

/**
 * Samples held in memory, for searches that visit them many times. Sample i's regressors start at {@code x[i *
 * regressors]} and its targets at {@code y[i * outputs]}; it is row {@code rows[i]} of the table.
 */
public record Samples(int regressors, int outputs, double[] x, double[] y, long[] rows) {
    /** All of a set's samples, or {@code most} of them spread evenly over its time. */
    public static Samples of(TrainingSet data, int most) {
        long[] total = {0};
        data.forEach((row, x, y) -> total[0]++);
        if (total[0] == 0) {
            throw data.noSamples();
        }
        int count = (int) Math.min(most, total[0]);
        Samples samples = blank(data.signals().taps().size(), data.signals().outputs(), count);
        long[] seen = {0};
        data.forEach((row, x, y) -> {
            // Each sample overwrites the one before it in its stretch, until a slot's drawn place is passed.
            int slot = (int) (seen[0] * count / total[0]);
            if (seen[0]++ <= place(slot, count, total[0])) {
                samples.set(slot, row, x, 0, y, 0);
            }
        });
        return samples;
    }

    public int count() {
        return rows.length;
    }

    /** The samples with these indices, in this order. */
    public Samples pick(int[] indices) {
        Samples picked = blank(regressors, outputs, indices.length);
        for (int i = 0; i < indices.length; i++) {
            picked.set(i, rows[indices[i]], x, indices[i] * regressors, y, indices[i] * outputs);
        }
        return picked;
    }

    public Samples range(int from, int to) {
        return new Samples(
                regressors,
                outputs,
                Arrays.copyOfRange(x, from * regressors, to * regressors),
                Arrays.copyOfRange(y, from * outputs, to * outputs),
                Arrays.copyOfRange(rows, from, to));
    }

    /** A place within the slot's stretch that follows the golden ratio, so that no cycle in the data is aliased. */
    private static long place(int slot, int count, long total) {
        long first = (slot * total + count - 1) / count;
        long end = ((slot + 1) * total + count - 1) / count;
        return first + (long) (slot * 0.6180339887498949 % 1 * (end - first));
    }

    private static Samples blank(int regressors, int outputs, int count) {
        return new Samples(
                regressors,
                outputs,
                new double[Math.multiplyExact(count, regressors)],
                new double[count * outputs],
                new long[count]);
    }

    private void set(int index, long row, double[] fromX, int xAt, double[] fromY, int yAt) {
        rows[index] = row;
        System.arraycopy(fromX, xAt, x, index * regressors, regressors);
        System.arraycopy(fromY, yAt, y, index * outputs, outputs);
    }
}
