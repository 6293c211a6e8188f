package org.elmrt.cli.models;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.elmrt.cli.common.Facts;
import org.elmrt.kernel.Kernels;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.model.Activation;
import org.elmrt.model.BadInputException;
import org.elmrt.model.BasisFamily;
import org.elmrt.model.Clock;
import org.elmrt.model.TimeBasis;
import org.elmrt.offline.bench.StepTiming;
import org.elmrt.offline.bench.Workload;
import org.elmrt.store.ModelFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "A step is what run does per frame between decoding and encoding, here on made-up frames. A model with commands controls itself as the plant.")
public final class BenchCommand implements Callable<Integer> {
    private static final double HORIZON_ROWS = 10_000;

    static final class Shape {
        @Option(names = "--inputs", paramLabel = "I", description = "Default: 9.")
        private int inputs = 9;

        @Option(names = "--nodes", paramLabel = "K", description = "Default: 13.")
        private int nodes = 13;

        @Option(names = "--bases", paramLabel = "B", description = "Output bases. Default: 1.")
        private int bases = 1;

        @Option(names = "--outputs", paramLabel = "L", description = "Default: 1.")
        private int outputs = 1;

        @Option(names = "--activation", paramLabel = "NAME", description = "sigmoid (the default), tanh or rbf.")
        private Activation activation = Activation.SIGMOID;

        @Option(names = "--clock", paramLabel = "NAME", description = "fixed (the default), periodic or sliding.")
        private Clock clock = Clock.FIXED;

        @Option(names = "--memories", paramLabel = "N", description = "Readouts that learn side by side. Default: 1.")
        private int memories = 1;

        Estimator model() {
            BasisFamily family = clock == Clock.PERIODIC ? BasisFamily.FOURIER : BasisFamily.LEGENDRE;
            TimeBasis time = new TimeBasis(family, clock, 1, bases, HORIZON_ROWS, new double[0]);
            Estimator plain = Workload.plainModel(inputs, outputs, nodes, activation, time);
            return plain.with(plain.adaptation().changed(plain.model(), null, memories));
        }
    }

    @Parameters(arity = "0..1", paramLabel = "MODEL", description = "The model to time. It is not changed.")
    private @Nullable Path file;

    @ArgGroup(exclusive = false, heading = "Without a model, one of exactly K x B coefficients:%n")
    private @Nullable Shape shape;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description = "How long to measure, after the warm-up. Default: 1.2.")
    private double seconds = 1.2;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        if (file != null && shape != null) {
            throw new BadInputException("give either a model or a shape such as --nodes, not both");
        }
        if (!(seconds >= 0.01 && seconds <= 3600)) {
            throw new BadInputException("--seconds must be from 0.01 to 3600, not " + seconds);
        }
        LiveModel model = file != null ? ModelFile.open(file) : (shape != null ? shape : new Shape()).model();
        // An untrained model predicts only zeros, so it gets references at random.
        Workload work = file == null ? new Workload((Estimator) model) : Workload.ofRun(model);
        StepTiming timing = StepTiming.of(work, seconds);
        Facts facts = new Facts().add("kernels", Kernels.active().name());
        if (model instanceof Estimator estimator) {
            facts.add("coefficients", estimator.model().coefficients())
                    .add("memories", estimator.adaptation().memories());
        }
        facts.add("step_ns", Math.rint(10 * timing.best()) / 10)
                .add("typical_step_ns", Math.rint(10 * timing.typical()) / 10)
                .add("p99_ns", timing.p99())
                .add("p99.9_ns", timing.p999())
                .add("max_ns", timing.worst())
                .add("bytes_per_step", timing.bytesPerStep())
                .add("learned_share", timing.learnedShare())
                .add("flagged_share", timing.flaggedShare())
                .add("safe_rate_hz", (long) timing.safeRate())
                .print(json);
        return 0;
    }
}
