package org.elmrt.learn;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.elmrt.model.Activation;
import org.elmrt.model.BasisFamily;
import org.elmrt.model.Clock;
import org.elmrt.model.TimeBasis;
import org.elmrt.offline.bench.Workload;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One whole step, beside the same on EJML and on la4j. The peers have no scaling, forgetting or guards. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"--add-modules=jdk.incubator.vector", "-XX:ObjectAlignmentInBytes=64"})
public class StepBenchmark {
    private static final int ROWS = 1024;

    /** Inputs, nodes and bases. */
    @Param({"9x13x1", "8x30x3", "9x324x1"})
    public String shape;

    private Workload workload;
    private EjmlStep ejml;
    private La4jStep la4j;
    private double[][] inputs;
    private double[][] functions;
    private int row;

    @Setup
    public void build() {
        String[] sizes = shape.split("x");
        int width = Integer.parseInt(sizes[0]);
        int nodes = Integer.parseInt(sizes[1]);
        int bases = Integer.parseInt(sizes[2]);
        TimeBasis time = new TimeBasis(BasisFamily.LEGENDRE, Clock.FIXED, 1, bases, 10_000, new double[0]);
        workload = new Workload(Workload.plainModel(width, 1, nodes, Activation.SIGMOID, time));
        Random random = new Random(1);
        ejml = new EjmlStep(width, nodes, bases, random);
        la4j = new La4jStep(width, nodes, bases, random);
        inputs = new double[ROWS][];
        functions = new double[ROWS][];
        for (int i = 0; i < ROWS; i++) {
            inputs[i] = random.doubles(width, -1, 1).toArray();
            functions[i] = random.doubles(bases, -1, 1).toArray();
        }
    }

    @Benchmark
    public double elmrt() {
        return workload.step();
    }

    @Benchmark
    @Fork(value = 1, jvmArgsAppend = "-Delmrt.kernels=plain")
    public double elmrtPlain() {
        return workload.step();
    }

    @Benchmark
    public double ejml() {
        row = (row + 1) % ROWS;
        return ejml.step(inputs[row], functions[row], inputs[row][0]);
    }

    @Benchmark
    public double la4j() {
        row = (row + 1) % ROWS;
        return la4j.step(inputs[row], functions[row], inputs[row][0]);
    }
}
