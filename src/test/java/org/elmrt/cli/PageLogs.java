package org.elmrt.cli;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small logs for the tests of pages. None has a time column, so a test may take its time between frames. */
final class PageLogs {
    private PageLogs() {}

    /** Two commands: a raises p by 0.6 after 3 samples, and b lowers q by 0.3 at once. Row 301 has a false reading. */
    static String machine() {
        StringBuilder log = new StringBuilder("a,b,p,q\n");
        Random random = new Random(1);
        double[] a = new double[700];
        double b = 50;
        double p = 50;
        double q = 50;
        for (int k = 0; k < a.length; k++) {
            a[k] = k % 47 == 0 ? random.nextInt(100) : a[k - 1];
            b = k % 37 == 0 ? random.nextInt(100) : b;
            log.append(a[k] + "," + b + "," + (k == 300 ? 65_535 : (float) (p + 0.1 * random.nextGaussian())) + ","
                    + (float) (q + 0.1 * random.nextGaussian()) + "\n");
            p += (20 + 0.6 * a[Math.max(0, k - 3)] - p) / 10;
            q += (65 - 0.3 * b - q) / 6;
        }
        return log.toString();
    }

    /** Two noisy channels, of which flow is far too high from one row, counted from 1, up to another. */
    static String pump(int faultFrom, int faultTo) {
        Random random = new Random(faultFrom);
        return IntStream.rangeClosed(1, 500)
                .mapToObj(row -> (float) random.nextGaussian() + ","
                        + (float) (random.nextGaussian() + (row >= faultFrom && row < faultTo ? 30 : 0)) + "\n")
                .collect(Collectors.joining("", "heat,flow\n", ""));
    }

    /** A noisy cycle of 20 rows. */
    static String cycle() {
        Random random = new Random(1);
        return IntStream.range(0, 600)
                .mapToObj(row -> (float) (10 * Math.sin(row * Math.PI / 10) + 0.3 * random.nextGaussian()) + "\n")
                .collect(Collectors.joining("", "y\n", ""));
    }
}
