package org.elmrt.offline.train.plant;

import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.elmrt.offline.train.TrainingSet;

/** Refuses a log that cannot show how the output responds to the command, and says how to get a better one. */
public final class StepCheck {
    private static final int LEAST_ROWS = 100;

    /** The command's effect must be known to one part in this many. */
    private static final double LEAST_CERTAINTY = 7;

    /** A model whose error is above this share of the output's deviation has seen little but noise. */
    private static final double GREATEST_ERROR = 0.7;

    private static final String ADVICE =
            ". 'elmrt tune' makes a log that does, and the model from it. Or log steps of the"
                    + " command or of the setpoint, some held until the output has settled";

    private StepCheck() {}

    /** Checks a set that has a command. */
    public static void require(TrainingSet data) {
        if (data.signals().outputs() == 1) {
            identify(PlantLog.of(data));
        }
    }

    /**
     * The command's effect in its own standard errors, or 0 for a log that would be refused.
     *
     * @param data with one numeric target
     */
    public static double certainty(TrainingSet data) {
        try {
            return identify(PlantLog.of(data)).certainty();
        } catch (BadInputException e) {
            return 0;
        }
    }

    /** The process model of a log that passes. */
    static ProcessFit identify(PlantLog log) {
        Signals signals = log.signals();
        Channel actuator = signals.inputs().get(signals.commands().get(0));
        String command = "'" + actuator.name() + "'";
        String output = "'" + signals.targets().get(0).name() + "'";
        if (log.rows() < LEAST_ROWS) {
            throw refusal("it has " + log.rows() + " complete rows, and a plant's model needs " + LEAST_ROWS);
        }
        if (actuator.gain() == 0 || signals.targets().get(0).gain() == 0) {
            throw refusal((actuator.gain() == 0 ? command : output) + " never changes");
        }
        Feedback feedback = Feedback.in(log);
        if (feedback.alone()) {
            throw refusal(command + " only follows " + output
                    + ", as when a controller holds one setpoint, so the log shows that controller");
        }
        if (Waveform.isTonal(log)) {
            throw refusal(command + " is only a ramp or one or two sines, which cannot show a dead time");
        }
        ProcessFit fit = ProcessSearch.atWorkingPeriod(log);
        if (!(fit.certainty() > LEAST_CERTAINTY && Math.sqrt(fit.noise()) < GREATEST_ERROR * deviation(fit.log()))) {
            throw refusal(output + " does not answer " + command + " clearly above its noise");
        }
        if (feedback.sign() * fit.effect() < 0) {
            throw refusal("it was taken under feedback, and leaves it open whether more " + command
                    + " raises or lowers " + output);
        }
        return fit;
    }

    private static double deviation(PlantLog log) {
        LagRegression mean = new LagRegression(log, List.of());
        return Math.sqrt(mean.cost(mean.output(), IntStream.empty()) / mean.rows());
    }

    private static BadInputException refusal(String why) {
        return new BadInputException("the log does not show the plant: " + why + ADVICE);
    }
}
