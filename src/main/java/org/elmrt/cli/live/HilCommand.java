package org.elmrt.cli.live;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.elmrt.cli.common.Outputs;
import org.elmrt.cli.common.PortOptions;
import org.elmrt.cli.common.ReportOption;
import org.elmrt.hil.Check;
import org.elmrt.hil.Judge;
import org.elmrt.hil.JunitXml;
import org.elmrt.hil.Scenario;
import org.elmrt.hil.Trial;
import org.elmrt.hil.Trial.Sample;
import org.elmrt.hil.TrialReport;
import org.elmrt.hil.board.LoopCable;
import org.elmrt.hil.board.PlantRig;
import org.elmrt.hil.board.PortCable;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Status;
import org.elmrt.loop.Responder;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.report.Digits;
import org.elmrt.offline.simulate.DefaultModels;
import org.elmrt.store.ModelFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "It runs in-process and as fast as it can, or with --port in real time against 'elmrt run' at the"
                + " other end. It exits with 1 if a check fails.")
public final class HilCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SCENARIO.toml", description = "The plant, its faults and the criteria.")
    private Path file;

    @Option(
            names = "--model",
            paramLabel = "MODEL",
            description = "The model to test in-process. Default: one trained on the plant's step test.")
    private @Nullable Path model;

    @Mixin
    private PortOptions port = new PortOptions();

    @Option(
            names = "--period",
            paramLabel = "SECONDS",
            description = "The time between frames, in place of the scenario's.")
    private @Nullable Double period;

    @Option(names = "--junit", paramLabel = "FILE.xml", description = "Write the checks as JUnit XML.")
    private @Nullable Path junit;

    @Mixin
    private Outputs outputs = new Outputs();

    @Mixin
    private ReportOption report;

    @Override
    public Integer call() throws IOException {
        boolean realTime = port.port != null;
        if (realTime && (model != null || port.isStandardStreams())) {
            throw new BadInputException(
                    model != null
                            ? "--model does not go with --port: the other end runs its own"
                            : "--port must be a serial port");
        }
        ScenarioFile read = ScenarioFile.read(file, period);
        Scenario scenario = read.scenario();
        List<Path> inputs = model == null ? List.of(file) : List.of(file, model);
        outputs.claim(junit, Outputs.Kind.JUNIT, inputs);
        report.claim(outputs, inputs);
        List<Sample> trace = realTime ? overPort(scenario) : inProcess(scenario, read.controller());
        if (trace.stream().anyMatch(sample -> (sample.status() & Status.WRONG_RATE) != 0)) {
            System.err.println(
                    "warning: the controller found frames coming at another rate than its model's; see --period");
        }
        List<Check> checks = Judge.checks(scenario, trace);
        checks.forEach(check -> System.out.println(check.line()));
        System.out.println(Check.summary(scenario.name(), checks));
        if (junit != null) {
            JunitXml.write(junit, scenario.name(), checks);
        }
        report.write(() -> new TrialReport(scenario, trace).page(checks, realTime));
        return Check.failures(checks) == 0 ? 0 : 1;
    }

    private List<Sample> overPort(Scenario scenario) {
        try (PortCable cable = new PortCable(port.open())) {
            String seconds = Digits.of(scenario.samples() * scenario.periodSeconds(), 3);
            System.err.println("playing for " + seconds + " s, once the host on " + port.name() + " answers");
            return new Trial(scenario, cable).run();
        }
    }

    private List<Sample> inProcess(Scenario scenario, ControlOptions controller) {
        Estimator estimator;
        if (model == null) {
            System.err.println("training on a step test of the plant " + scenario.plant());
            // Only a profile's times need a period.
            estimator = DefaultModels.of(scenario.plant(), scenario.profile().isEmpty() ? 0 : scenario.periodSeconds());
        } else {
            estimator = ModelFile.read(model);
        }
        Responder responder = controller.responder(estimator, false);
        List<String> needed = responder.schema().required();
        List<String> sent = PlantRig.sent(scenario.plant(), scenario.schedule());
        if (!sent.containsAll(needed)) {
            throw new BadInputException("the model needs " + needed + ", but the plant sends " + sent);
        }
        return new Trial(scenario, new LoopCable(responder, controller.watchdog())).run();
    }
}
