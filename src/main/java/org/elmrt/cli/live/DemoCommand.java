package org.elmrt.cli.live;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;
import org.elmrt.detect.Detector;
import org.elmrt.hil.board.BoardFraming;
import org.elmrt.hil.board.LoopCable;
import org.elmrt.hil.board.PlantRig;
import org.elmrt.hil.board.Player;
import org.elmrt.hil.board.Rig;
import org.elmrt.hil.board.SensorRig;
import org.elmrt.learn.Estimator;
import org.elmrt.loop.Watchdog;
import org.elmrt.offline.export.CHeader;
import org.elmrt.offline.export.COptions;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.simulate.DefaultModels;
import org.elmrt.offline.simulate.DriftingSensor;
import org.elmrt.offline.simulate.Schedule;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.respond.OpenLoop;
import picocli.CommandLine.Command;

@Command(
        description =
                "It shows a soft sensor, an alarm, a closed loop and an export, all simulated. It writes no file.")
public final class DemoCommand implements Callable<Integer> {
    private static final int SENSOR_ROWS = 1000;
    private static final long RUN_SEED = 2;
    private static final int STAGES = 6;
    private static final int STAGE_SAMPLES = Benchmark.SAMPLES / STAGES;
    private static final int BAR_COLUMNS = 20;
    private static final String NEXT = """

            Try next (in a checkout, elmrt is ./elmrt):
              elmrt simulate sensor -o new.csv
              elmrt simulate sensor -o ageing.csv --wear 1 --seed 2
              elmrt train new.csv --target ppm -o sensor.elm
              elmrt replay sensor.elm ageing.csv --report report.html > estimates.csv
            With a log of your own, start at: elmrt describe LOG.csv
            A guide for each job, in docs: calibrate.md, anomalies.md, control.md, export.md
            """;

    @Override
    public Integer call() {
        Estimator calibrated = sensor();
        alarm();
        heater();
        export(calibrated);
        System.out.print(NEXT);
        return 0;
    }

    private static Estimator sensor() {
        System.out.println("1. Calibrate: a simulated gas sensor that loses sensitivity as it ages");
        System.out.println("Training on " + SENSOR_ROWS + " readings of the new sensor...");
        Estimator learning = DefaultModels.ofSensor(SENSOR_ROWS);
        Estimator frozen = learning.copy();
        frozen.setLearning(false);
        introduce(learning, "Mean error in ppm");
        compare("frozen", estimate(frozen), "learning", estimate(learning));
        return learning;
    }

    private static double[] estimate(Estimator estimator) {
        return stages(new Player(
                new SensorRig(RUN_SEED, 1),
                BoardFraming.TEXT,
                1,
                new LoopCable(new OpenLoop(estimator), new Watchdog()))::step);
    }

    private static void alarm() {
        System.out.println("\n2. Watch: the same sensor, with no example of a fault to learn from");
        System.out.println("Training on " + Benchmark.LOG_ROWS + " readings of the healthy sensor...");
        double[] healthy = alarms(0);
        double[] ageing = alarms(1);
        System.out.println("Percent of the readings that raise the alarm:\n");
        printStages("healthy", healthy, "ageing", ageing);
    }

    private static double[] alarms(double finalWear) {
        Detector detector = DefaultModels.ofHealthySensor();
        Iterator<double[]> rows = Arrays.asList(DriftingSensor.log(Benchmark.SAMPLES, RUN_SEED, finalWear))
                .iterator();
        return stages(() -> {
            detector.judge(rows.next());
            return detector.alarm() ? 100 : 0;
        });
    }

    private static void heater() {
        Benchmark plant = Benchmark.HEATER;
        System.out.println("\n3. Control: a simulated heater with dead time, which loses power as a draught sets in");
        System.out.println("Training on " + Benchmark.LOG_ROWS + " samples of random steps, with no gains to tune...");
        Estimator estimator = DefaultModels.of(plant);
        introduce(estimator, "Mean distance from the setpoint in degrees C");
        CommandLimits limits =
                new CommandLimits(plant.limits().low(), plant.limits().high(), 0);
        LoopCable host = new LoopCable(new ClosedLoop(estimator, ControlSettings.of(limits)), new Watchdog());
        Player player = new Player(
                new PlantRig(plant.machine(), Schedule.of(plant), RUN_SEED),
                BoardFraming.TEXT,
                plant.periodSeconds(),
                host);
        Rig baseline = new PlantRig(plant.machine(), Schedule.of(plant), RUN_SEED).underPid();
        DoubleSupplier pidStep = () -> {
            baseline.measure();
            return baseline.advance(new double[0]);
        };
        compare("tuned PID", stages(pidStep), "elmrt", stages(player::step));
    }

    private static void export(Estimator calibrated) {
        System.out.println("\n4. Export: the first model and all that it has learned, for a microcontroller");
        CHeader header = new CHeader(calibrated, new COptions("probe", true, false, null, null));
        System.out.println("One C header of " + header.text().lines().count()
                + " lines predicts and goes on learning, with no JVM and no heap. It needs:\n");
        header.footprint().forEach(line -> System.out.println("  " + line));
    }

    private static void introduce(Estimator estimator, String measure) {
        System.out.println("The model has " + estimator.model().hidden().nodes() + " hidden nodes. It now answers "
                + Benchmark.SAMPLES + " text frames in the device's loop.");
        System.out.println(measure + ":\n");
    }

    private static double[] stages(DoubleSupplier step) {
        double[] means = new double[STAGES];
        for (int sample = 0; sample < Benchmark.SAMPLES; sample++) {
            means[sample / STAGE_SAMPLES] += step.getAsDouble() / STAGE_SAMPLES;
        }
        return means;
    }

    private static void compare(String baselineName, double[] baseline, String ownName, double[] own) {
        printStages(baselineName, baseline, ownName, own);
        double before = DoubleStream.of(baseline).average().orElseThrow();
        double after = DoubleStream.of(own).average().orElseThrow();
        printRow(
                "all",
                number(before),
                number(after) + String.format(Locale.ROOT, " (%.2f of %s)", after / before, baselineName));
    }

    private static void printStages(String baselineName, double[] baseline, String ownName, double[] own) {
        double longest = DoubleStream.concat(DoubleStream.of(baseline), DoubleStream.of(own))
                .max()
                .orElseThrow();
        printRow("frames", baselineName, ownName);
        for (int stage = 0; stage < STAGES; stage++) {
            String frames = stage * STAGE_SAMPLES + 1 + "-" + (stage + 1) * STAGE_SAMPLES;
            printRow(frames, bar(baseline[stage], longest), bar(own[stage], longest));
        }
    }

    private static void printRow(String frames, String baseline, String own) {
        System.out.printf("  %9s   %-28s %s%n", frames, baseline, own);
    }

    private static String bar(double value, double longest) {
        return number(value) + " " + "#".repeat((int) Math.ceil(BAR_COLUMNS * (value / longest)));
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, "%6.2f", value);
    }
}
