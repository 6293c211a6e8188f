package org.elmrt.control.planner;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.LinearMachine;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.Simulation;

/**
 * The planner's quadratic programme beside DAQP's C solver, on the plans of a closed loop. Each solver starts from its
 * last solution, and takes new matrices every time, as under a model that learns. A plan counts with its best time of
 * many passes. docs/speed.md has the command.
 */
public final class ProgramBenchmark {
    private static final int PLANS = 1000;
    private static final int LENGTH = 40;
    private static final int PASSES = 30;
    private static final int ROUNDS = 8;
    private static final String PEER = "target/daqp_plans";

    /** One programme, about the last one's solution. */
    private record Plan(
            double[] curvature, double[] gradient, double[] low, double[] high, double[] origin, double[] best) {}

    private ProgramBenchmark() {}

    /** Takes the folder of a conda environment with DAQP. */
    public static void main(String[] args) throws IOException, InterruptedException {
        run(
                "sh",
                "-c",
                "gcc -O2 -rdynamic src/jmh/c/daqp_plans.c \"$1\"/lib/python3.10/site-packages/daqp*.so -L\"$1\"/lib -Wl,-rpath,\"$1\"/lib -Wl,--no-as-needed -lpython3.10 -lm -o "
                        + PEER,
                "sh",
                args[0]);
        for (int size : new int[] {1, 2, 4}) {
            List<PlantModel> models =
                    PlantModel.of(LinearMachine.random(size, 1).model());
            for (double maxStep : new double[] {Double.POSITIVE_INFINITY, 0.1}) {
                MoveProgram program =
                        new MoveProgram(size * Horizon.knots(LENGTH, false).count(), 0);
                List<Plan> plans = closedLoop(models, maxStep, program);
                Path file = write(plans, program.reach);
                double[] own = new double[PLANS];
                Arrays.fill(own, Double.MAX_VALUE);
                double[] theirs = {Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE};
                for (int round = 0; round < ROUNDS; round++) {
                    time(plans, program, own);
                    String[] words = run(PEER, file.toString()).split(" ");
                    Arrays.setAll(theirs, i -> Math.min(theirs[i], Double.parseDouble(words[i])));
                }
                DoubleSummaryStatistics ours = Arrays.stream(own).summaryStatistics();
                System.out.printf(
                        "%d x %d, %s: mean %.0f ns, DAQP %.0f, ratio %.2f; worst %.0f ns, DAQP %.0f, ratio %.2f; solutions within %.1g%n",
                        size,
                        size,
                        maxStep < 1 ? "rate limits" : "bounds",
                        ours.getAverage(),
                        theirs[0],
                        theirs[0] / ours.getAverage(),
                        ours.getMax(),
                        theirs[1],
                        theirs[1] / ours.getMax(),
                        theirs[2]);
            }
        }
    }

    /** The model is its own plant, under a restless load and a new setpoint every 50 samples. */
    private static List<Plan> closedLoop(List<PlantModel> models, double maxStep, MoveProgram program) {
        Random random = new Random(1);
        Knots knots = Horizon.knots(LENGTH, false);
        PlannedCommand[] commands = IntStream.range(0, models.size())
                .mapToObj(i -> new PlannedCommand(
                        i * knots.count(), knots, LENGTH, new CommandLimits(-1.7, 1.7, 0, maxStep), null))
                .toArray(PlannedCommand[]::new);
        double[] inputs = new double[commands.length];
        List<Simulation> plants =
                models.stream().map(model -> new Simulation(model, 0)).toList();
        plants.forEach(plant -> plant.rest(inputs, 0));
        List<PlannedOutput> outputs = IntStream.range(0, models.size())
                .mapToObj(i -> new PlannedOutput(models.get(i), plants.get(i), commands, LENGTH))
                .toList();
        List<Plan> plans = new ArrayList<>();
        double[] levels = new double[program.gradient.length];
        for (int k = 0; k < PLANS; k++) {
            program.clear();
            for (PlannedCommand command : commands) {
                command.penalty = 0.05;
                command.constrain(program);
                command.expand(levels);
                command.penalise(program, levels);
            }
            for (PlannedOutput output : outputs) {
                Arrays.fill(output.setpoints, k % 50 == 0 ? random.nextDouble(-1.2, 1.2) : output.setpoints[0]);
                output.start();
                IntStream.range(0, LENGTH).forEach(step -> output.linearise(step, true));
                output.addTo(program, true);
            }
            double[] best = new double[levels.length];
            program.solve(levels, best);
            plans.add(new Plan(
                    program.curvature.clone(),
                    program.gradient.clone(),
                    program.low.clone(),
                    program.high.clone(),
                    levels,
                    best));
            levels = best;
            Arrays.setAll(inputs, i -> commands[i].previous = best[commands[i].at]);
            for (Simulation plant : plants) {
                plant.setLoad(plant.load() + 1e-4 * random.nextGaussian());
                plant.advance(inputs);
                plant.simulate(0);
            }
        }
        return plans;
    }

    private static void time(List<Plan> plans, MoveProgram program, double[] best) {
        double[] levels = new double[program.gradient.length];
        double[] origin = levels.clone();
        double[] took = new double[PLANS];
        Arrays.fill(took, Double.MAX_VALUE);
        long overhead = Long.MAX_VALUE;
        for (int k = 0; k < PASSES * PLANS; k++) {
            Plan plan = plans.get(k % PLANS);
            System.arraycopy(plan.curvature, 0, program.curvature, 0, plan.curvature.length);
            System.arraycopy(plan.gradient, 0, program.gradient, 0, levels.length);
            System.arraycopy(plan.low, 0, program.low, 0, levels.length);
            System.arraycopy(plan.high, 0, program.high, 0, levels.length);
            System.arraycopy(plan.origin, 0, origin, 0, levels.length);
            long before = System.nanoTime();
            long start = System.nanoTime();
            program.solve(origin, levels);
            took[k % PLANS] = Math.min(took[k % PLANS], System.nanoTime() - start);
            overhead = Math.min(overhead, start - before);
        }
        for (int k = 0; k < PLANS; k++) {
            best[k] = Math.min(best[k], took[k] - overhead);
        }
    }

    /** In the layout that daqp_plans.c describes. */
    private static Path write(List<Plan> plans, double[] reach) throws IOException {
        int n = reach.length;
        int[] limited =
                IntStream.range(0, n).filter(i -> Double.isFinite(reach[i])).toArray();
        DoubleStream.Builder out =
                DoubleStream.builder().add(n).add(n + limited.length).add(PLANS);
        for (int level : limited) {
            IntStream.range(0, n).forEach(i -> out.add(i == level ? 1 : i == level - 1 ? -1 : 0));
        }
        for (Plan plan : plans) {
            double[] full = IntStream.range(0, n * n)
                    .mapToDouble(at -> plan.curvature[Math.max(at / n, at % n) * n + Math.min(at / n, at % n)])
                    .toArray();
            Arrays.stream(full).forEach(out);
            IntStream.range(0, n)
                    .forEach(i -> out.add(plan.gradient[i]
                            - IntStream.range(0, n)
                                    .mapToDouble(j -> full[i * n + j] * plan.origin[j])
                                    .sum()));
            Arrays.stream(plan.high).forEach(out);
            Arrays.stream(limited).forEach(level -> out.add(reach[level]));
            Arrays.stream(plan.low).forEach(out);
            Arrays.stream(limited).forEach(level -> out.add(-reach[level]));
            Arrays.stream(plan.best).forEach(out);
        }
        double[] values = out.build().toArray();
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * values.length).order(ByteOrder.nativeOrder());
        bytes.asDoubleBuffer().put(values);
        return Files.write(Path.of(PEER + ".bin"), bytes.array());
    }

    private static String run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command[0] + " failed");
        }
        return said.strip();
    }
}
