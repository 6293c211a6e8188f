package org.elmrt.offline.train.plant;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.control.plant.Controllable;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Tap;
import org.elmrt.offline.train.TrainingSet;

/** Refuses a log that cannot show how the outputs respond to the commands, and says how to get a better one. */
public final class StepCheck {
    private static final int LEAST_ROWS = 100;

    /** A command's effect must be known to one part in this many. */
    private static final double LEAST_CERTAINTY = 7;

    /** A model whose error is above this share of the output's deviation has seen little but noise. */
    private static final double GREATEST_ERROR = 0.7;

    /** Of a command's variance, at least this share must be its own and not another's. */
    private static final double LEAST_OWN = 0.01;

    private static final String ADVICE =
            ". 'elmrt tune' makes a log that does, and the model from it. Or log steps of the"
                    + " command or of the setpoint, some held until the output has settled";

    private StepCheck() {}

    /** Checks a set that has commands. */
    public static void require(TrainingSet data) {
        if (data.signals().targets().stream().noneMatch(Channel::isCategorical)
                && data.signals().outputs() <= Controllable.MOST) {
            identify(PlantLog.ofEach(data));
        }
    }

    /**
     * The effect of the least certain command, or on the least certain output, in its own standard errors. 0 for a log
     * that would be refused.
     *
     * @param data with numeric targets
     */
    public static double certainty(TrainingSet data) {
        try {
            List<ProcessFit> fits = identify(PlantLog.ofEach(data));
            return DoubleStream.concat(
                            fits.stream().mapToDouble(ProcessFit::certainty),
                            data.signals().commandSources().stream().mapToDouble(command -> certainty(fits, command)))
                    .min()
                    .orElseThrow();
        } catch (BadInputException e) {
            return 0;
        }
    }

    private static double certainty(List<ProcessFit> fits, int command) {
        return fits.stream().mapToDouble(fit -> fit.certainty(command)).max().orElseThrow();
    }

    /** The process model of each output of a log that passes, all at one working period. */
    static List<ProcessFit> identify(List<PlantLog> logs) {
        logs.forEach(StepCheck::requireExcitation);
        List<ProcessFit> own =
                logs.parallelStream().map(ProcessSearch::atWorkingPeriod).toList();
        int stride = own.stream().mapToInt(fit -> fit.log().stride()).min().orElseThrow();
        List<ProcessFit> fits = IntStream.range(0, logs.size())
                .parallel()
                .mapToObj(output -> ProcessSearch.atStride(logs.get(output), own.get(output), stride))
                .toList();
        for (int output = 0; output < logs.size(); output++) {
            requireAnswer(logs.get(output), fits.get(output));
        }
        for (int command : logs.get(0).commands()) {
            if (!(certainty(fits, command) > LEAST_CERTAINTY)) {
                throw refusal("no output answers " + name(logs.get(0), command) + " clearly above its noise");
            }
        }
        return fits;
    }

    private static void requireExcitation(PlantLog log) {
        String output = name(log, log.output());
        if (log.rows() < LEAST_ROWS) {
            throw refusal("it has " + log.rows() + " complete rows, and a plant's model needs " + LEAST_ROWS);
        }
        for (int source :
                Stream.concat(log.commands().stream(), Stream.of(log.output())).toList()) {
            if (log.signals().channelOf(source).gain() == 0) {
                throw refusal(name(log, source) + " never changes");
            }
        }
        LagRegression together = new LagRegression(
                log, log.commands().stream().map(source -> new Tap(source, 1)).toList());
        for (int index = 0; index < log.commands().size(); index++) {
            int command = log.commands().get(index);
            if (together.cost(index, IntStream.range(0, index)) < LEAST_OWN * together.cost(index, IntStream.empty())) {
                throw refusal(name(log, command)
                        + " only moves together with other commands, so their effects cannot be told apart");
            }
            if (Feedback.in(log, command).alone()) {
                throw refusal(name(log, command) + " only follows " + output
                        + ", as when a controller holds one setpoint, so the log shows that controller");
            }
            if (Waveform.isTonal(log, command)) {
                throw refusal(
                        name(log, command) + " is only a ramp or one or two sines, which cannot show a dead time");
            }
        }
    }

    private static void requireAnswer(PlantLog log, ProcessFit fit) {
        String output = name(log, log.output());
        int first = fit.model().delays().firstKey();
        if (!(fit.certainty() > LEAST_CERTAINTY && Math.sqrt(fit.noise()) < GREATEST_ERROR * deviation(fit.log()))) {
            throw refusal(output + " does not answer " + (log.commands().size() > 1 ? "any command" : name(log, first))
                    + " clearly above its noise");
        }
        // Among several loops, a controller may be answering this output only by way of another.
        if (log.commands().size() == 1 && Feedback.in(log, first).sign() * fit.effect(first) < 0) {
            throw refusal("it was taken under feedback, and leaves it open whether more " + name(log, first)
                    + " raises or lowers " + output);
        }
    }

    private static String name(PlantLog log, int source) {
        return "'" + log.signals().channelOf(source).name() + "'";
    }

    private static double deviation(PlantLog log) {
        LagRegression mean = new LagRegression(log, List.of());
        return Math.sqrt(mean.cost(mean.output(), IntStream.empty()) / mean.rows());
    }

    private static BadInputException refusal(String why) {
        return new BadInputException("the log does not show the plant: " + why + ADVICE);
    }
}
