package org.elmrt.control;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.elmrt.api.ElmController;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.bench.Workload;
import org.elmrt.offline.simulate.Plant;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The controller's whole step (checks, observer, learning and planning) beside the learning step of the same model. It
 * replays a recorded closed loop, so the plant's own simulation is not timed.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"--add-modules=jdk.incubator.vector", "-XX:ObjectAlignmentInBytes=64"})
public class PlanBenchmark {
    private static final int SAMPLES = 4096;

    @Param({"cstr", "tanks", "narendra", "heater"})
    public String plant;

    private final double[] outputs = new double[SAMPLES];
    private final double[] applied = new double[SAMPLES];
    private double[] setpoints;
    private double[] jumping;
    private Workload workload;
    private ElmController controller;
    private ElmController quickly;
    private ElmController slowly;
    private int sample;
    private long steps;
    private long unplanned;

    @Setup
    public void record() {
        var benchmark = org.elmrt.offline.simulate.Benchmark.find(plant);
        Estimator model = Plants.model(benchmark);
        ControlSettings settings = ControlSettings.of(Plants.limits(benchmark));
        workload = new Workload(model);
        controller = new ElmController(model.copy(), settings);
        CommandLimits limits = Plants.limits(benchmark);
        CommandLimits tight = new CommandLimits(limits.low(), limits.high(), limits.safe(), limits.range() / 200);
        // The recorded output does not answer these two, and only a shadow goes on planning then.
        quickly = new ElmController(model.copy(), settings.withShadow(true));
        slowly = new ElmController(model.copy(), ControlSettings.of(tight).withShadow(true));
        setpoints = benchmark.schedule(SAMPLES);
        Random random = new Random(1);
        jumping = random.doubles(
                        SAMPLES,
                        benchmark.setpoints().low(),
                        benchmark.setpoints().high())
                .toArray();
        ElmController driver = new ElmController(model, settings);
        Plant simulated = benchmark.atRest();
        double command = benchmark.restCommand();
        for (int k = 0; k < SAMPLES; k++) {
            applied[k] = command;
            outputs[k] = simulated.output() + benchmark.noise() * random.nextGaussian();
            command = driver.step(outputs[k], setpoints[k]);
            simulated.advance(command, 0);
        }
    }

    @TearDown
    public void requirePlanning() {
        if (unplanned > steps / 100) {
            throw new IllegalStateException(unplanned + " of " + steps + " steps went safe in place of planning");
        }
    }

    @Benchmark
    public double learningStep() {
        return workload.step();
    }

    @Benchmark
    public double controlStep() {
        return step(controller, setpoints);
    }

    /** A new setpoint in every sample: the last plan is of no use, and the planner works its hardest. */
    @Benchmark
    public double hardestControlStep() {
        return step(quickly, jumping);
    }

    /** The same under a tight rate limit, which calls for the longest horizon that there is. */
    @Benchmark
    public double longestControlStep() {
        return step(slowly, jumping);
    }

    private double step(ElmController timed, double[] wanted) {
        if (sample == SAMPLES) {
            sample = 0;
            timed.gap(0);
        }
        timed.applied(applied[sample]);
        double command = timed.step(outputs[sample], wanted[sample++]);
        steps++;
        unplanned += (timed.status() & ControlStatus.SAFE) == 0 ? 0 : 1;
        return command;
    }
}
