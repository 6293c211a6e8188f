package org.elmrt.window;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.elmrt.kernel.Kernels;
import org.elmrt.telemetry.AllocationMeter;

/**
 * A whole window of 1,024 samples, from taking each one to the last logarithm, beside FFTW's transform alone. The two
 * take turns, and each counts its best batch. docs/measurements.md has the command.
 */
public final class WindowBenchmark {
    private static final int LENGTH = 1024;
    private static final int ROUNDS = 12;
    private static final int BATCHES = 200;
    private static final int BATCH = 200;
    private static final double[] SIGNAL = new Random(1).doubles(LENGTH).toArray();
    private static final double[][] BLOCK = {SIGNAL};
    private static final double[] SAMPLE = new double[1];

    private WindowBenchmark() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        String peer = "target/fftw_window";
        if (new ProcessBuilder("gcc", "-O2", "src/jmh/c/fftw_window.c", "-lfftw3", "-o", peer)
                        .inheritIO()
                        .start()
                        .waitFor()
                != 0) {
            throw new IOException("the peer needs gcc and libfftw3-dev");
        }
        Process fftw = new ProcessBuilder(peer).start();
        try (PrintWriter turn = new PrintWriter(fftw.outputWriter(), true);
                BufferedReader times = fftw.inputReader()) {
            for (int steps : new int[] {32, 64, 128}) {
                List<Integer> centers = IntStream.rangeClosed(0, steps)
                        .mapToObj(step -> step * LENGTH / 2 / steps)
                        .toList();
                WindowStage stage = new WindowStage(
                        new Window(List.of(new Window.Source("x", 1, true)), LENGTH, LENGTH, centers, 0, List.of()));
                double own = Double.MAX_VALUE;
                double singly = Double.MAX_VALUE;
                double theirs = Double.MAX_VALUE;
                long allocated = 0;
                for (int round = 0; round < ROUNDS; round++) {
                    turn.println();
                    theirs = Math.min(theirs, Double.parseDouble(times.readLine()));
                    long before = AllocationMeter.ofThisThread();
                    for (int batch = 0; batch < BATCHES; batch++) {
                        own = Math.min(own, asBlocks(stage));
                        singly = Math.min(singly, oneByOne(stage));
                    }
                    allocated = AllocationMeter.ofThisThread() - before;
                }
                System.out.printf(
                        "%d bands (%s): %.0f ns, FFTW %.0f ns, ratio %.2f, or %.2f sample by sample; the last round allocated %d bytes%n",
                        centers.size(), Kernels.active().name(), own, theirs, own / theirs, singly / theirs, allocated);
            }
        }
    }

    private static double asBlocks(WindowStage stage) {
        long start = System.nanoTime();
        for (int i = 0; i < BATCH; i++) {
            stage.add(BLOCK, LENGTH, features -> {});
        }
        return (double) (System.nanoTime() - start) / BATCH;
    }

    private static double oneByOne(WindowStage stage) {
        long start = System.nanoTime();
        for (int i = 0; i < BATCH; i++) {
            for (double value : SIGNAL) {
                SAMPLE[0] = value;
                stage.add(SAMPLE);
            }
        }
        return (double) (System.nanoTime() - start) / BATCH;
    }
}
