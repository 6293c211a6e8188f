package org.elmrt.control;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.elmrt.api.ElmController;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Model;
import org.elmrt.offline.bench.StepTiming;
import org.elmrt.offline.train.Settings;
import org.elmrt.telemetry.AllocationMeter;

/**
 * A whole frame of a plant with several loops, beside the learning step of the same model. It replays a recorded closed
 * loop, and each frame counts with its best time of many passes. docs/speed.md has the command.
 */
public final class MachineBenchmark {
    private static final int PASSES = 60;
    private static final double[] NONE = {};

    private MachineBenchmark() {}

    public static void main(String[] args) {
        for (int size : new int[] {1, 2, 4}) {
            for (int seed = 1; seed <= 3; seed++) {
                LinearMachine machine = LinearMachine.random(size, seed);
                time(size + " x " + size, machine, machine.model(), machine.settings());
            }
        }
        LinearMachine machine = LinearMachine.random(2, 1);
        time("2 x 2 with a limit", machine, machine.model(), machine.settings().withKeep("y2", -0.3, 0.3));
        time(
                "2 x 2 with 8 nodes each",
                machine,
                machine.model(machine.log(2000), Settings.NONE.with(Settings.NODES, 8)),
                machine.settings());
    }

    private static void time(String name, LinearMachine machine, Estimator model, ControlSettings settings) {
        List<double[][]> frames = new ArrayList<>();
        LinearMachine.Driver driver = LinearMachine.driver(new ElmController(model.copy(), settings));
        machine.run(
                (readings, setpoints, applied) -> {
                    frames.add(new double[][] {readings, setpoints.clone()});
                    return driver.commands(readings, setpoints, applied);
                },
                false);
        long[] best = new long[frames.size()];
        double[] commands = new double[machine.commands];
        double step = Double.MAX_VALUE;
        long allocated = 0;
        for (int pass = 0; pass < PASSES; pass++) {
            ElmController controller = new ElmController(model.copy(), settings);
            long before = AllocationMeter.ofThisThread();
            for (int k = 0; k < best.length; k++) {
                long start = System.nanoTime();
                controller.step(frames.get(k)[0], frames.get(k)[1], NONE, commands);
                long took = System.nanoTime() - start;
                best[k] = pass == 0 ? took : Math.min(best[k], took);
            }
            allocated = AllocationMeter.ofThisThread() - before;
            step = Math.min(step, StepTiming.of(model, 0.01).best());
        }
        LongSummaryStatistics times = Arrays.stream(best).summaryStatistics();
        Model shape = model.model();
        System.out.printf(
                "%s, %d coefficients: learning step %.0f ns; frame %.0f ns, %.0f times that, worst %.0f times; the last pass allocated %d bytes%n",
                name,
                shape.coefficients(),
                step,
                times.getAverage(),
                times.getAverage() / step,
                times.getMax() / step,
                allocated);
    }
}
