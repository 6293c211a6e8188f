package org.elmrt.warmup;

import static org.elmrt.kernel.Kernels.ALIGNED;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.elmrt.kernel.KernelChoice;
import org.elmrt.kernel.Kernels;
import org.elmrt.kernel.WindowKernels;
import org.elmrt.loop.Threads;
import org.elmrt.telemetry.AllocationMeter;

/**
 * Runs the vector kernels on scratch arrays until the JVM has compiled them, and then puts them in use. Before that
 * they are a hundred times slower than the plain ones, and allocate every vector, which is how their state shows.
 */
public final class Warmup {
    /** The compiler leaves out a branch that it never saw taken, so sizes cover every remainder of the widest pass. */
    private static final int LARGEST_SIZE = 4 * Kernels.SLACK + 1;

    private static final int ARRAY_LENGTH = 2 * LARGEST_SIZE * LARGEST_SIZE;

    /** Between rounds, so that the loop and the compiler get the processor. */
    private static final long PAUSE_NANOS = TimeUnit.MICROSECONDS.toNanos(500);

    private static final long LONGEST_NANOS = TimeUnit.MINUTES.toNanos(5);
    private static final int GARBAGE_CHUNK_BYTES = 4096;

    private final Kernels kernels;
    private final double[] matrix = new double[ARRAY_LENGTH];
    private final double[] a = new double[ARRAY_LENGTH];
    private final double[] b = new double[ARRAY_LENGTH];
    private final double[] c = new double[ARRAY_LENGTH];
    private final double[] d = new double[ARRAY_LENGTH];

    private Warmup(Kernels kernels) {
        this.kernels = kernels;
    }

    /** Returns once the fastest kernels are in use. If they never stop allocating, the plain ones stay. */
    public static void switchToFastest(boolean withWindows) {
        if (KernelChoice.isDeferred() && KernelChoice.fastest().lanes() > 1) {
            boolean compiled = new Warmup(KernelChoice.fastest()).compile(withWindows);
            collectYoungGarbage();
            if (compiled) {
                KernelChoice.useFastest();
            }
        }
    }

    private boolean compile(boolean withWindows) {
        long start = System.nanoTime();
        List<IntConsumer> passes = new ArrayList<>(List.of(
                size -> kernels.dot(a, ALIGNED, b, ALIGNED, size),
                size -> kernels.addScaled(0, a, ALIGNED, b, ALIGNED, size),
                size -> kernels.scale(0, a, ALIGNED, b, ALIGNED, size),
                size -> kernels.affine(matrix, ALIGNED, a, 0, size % 7, b, ALIGNED, size),
                size -> kernels.radial(matrix, ALIGNED, a, 0, size % 7, b, ALIGNED, size),
                size -> kernels.logistic(1, 1, 0, b, ALIGNED, size),
                size -> kernels.exp(b, ALIGNED, size),
                size -> kernels.project(matrix, size, a, b),
                size -> kernels.correctNested(c, d, 0, a, matrix, 1, 0, size),
                size -> kernels.rescale(a, b, matrix, 1, 1, 1, c, d, size),
                size -> kernels.rotate(matrix, size, a, a, b, c, d)));
        if (withWindows) {
            passes.addAll(windowPasses(kernels.windows()));
        }
        // One at a time, which keeps the compiler's memory low. The last turn checks that all have stayed compiled.
        for (boolean allQuiet = false; !allQuiet; ) {
            allQuiet = true;
            for (IntConsumer pass : passes) {
                while (allocates(pass)) {
                    if (System.nanoTime() - start > LONGEST_NANOS) {
                        return false;
                    }
                    allQuiet = false;
                    Threads.pause(PAUSE_NANOS);
                }
            }
        }
        return true;
    }

    private List<IntConsumer> windowPasses(WindowKernels windows) {
        return List.of(
                size -> windows.mean(a, size + 1, d),
                size -> windows.center(a, size, 0, a, b, d),
                size -> windows.log(0, 1, c, size),
                size -> windows.fold(b, Kernels.SLACK << size % 6, matrix),
                size -> windows.powers(b, Kernels.SLACK << size % 6, matrix));
    }

    private static boolean allocates(IntConsumer pass) {
        long before = AllocationMeter.ofThisThread();
        for (int size = 0; size <= LARGEST_SIZE; size++) {
            pass.accept(size);
        }
        return AllocationMeter.ofThisThread() != before;
    }

    /** Brings on the short collection that is nearly due anyway. {@code System.gc} would pause the loop for far longer. */
    private static void collectYoungGarbage() {
        WeakReference<Object> marker = new WeakReference<>(new Object());
        byte[][] chunk = new byte[1][];
        while (marker.get() != null) {
            chunk[0] = new byte[GARBAGE_CHUNK_BYTES];
        }
    }
}
