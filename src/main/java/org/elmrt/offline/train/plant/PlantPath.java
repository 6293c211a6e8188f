package org.elmrt.offline.train.plant;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.StepResponse;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;

/**
 * How one output answers a step of one command, in the log's units and samples.
 *
 * @param stride the samples from one value of {@code response} to the next
 * @param rise the samples after the dead time until 63 % of the change
 * @param settles if not, the true gain and rise are greater
 * @param response the output's change for each unit of the command, from the step on
 */
public record PlantPath(
        String command, String output, int stride, int deadTime, int rise, boolean settles, List<Double> response) {
    /** Each command that moves each output; none for a model that has no command. */
    public static List<PlantPath> of(Estimator estimator) {
        Signals signals = estimator.model().signals();
        boolean controllable = signals.hasCommand()
                && signals.labelDelay() == 1
                && signals.targets().stream().noneMatch(Channel::isCategorical);
        return !controllable
                ? List.of()
                : PlantModel.of(estimator).stream()
                        .flatMap(plant -> plant.paths().stream().map(path -> of(plant, path)))
                        .toList();
    }

    static PlantPath of(PlantModel plant, StepResponse path) {
        int stride = plant.stride();
        List<Double> response = IntStream.range(0, path.delay() + StepResponse.SAMPLES)
                .mapToObj(periods -> path.sign() * path.after(periods) * path.units())
                .toList();
        return new PlantPath(
                plant.command(path.command()).name(),
                plant.output().name(),
                stride,
                (path.delay() - 1) * stride,
                path.rise() * stride,
                path.settles(),
                response);
    }

    public double gain() {
        return response.get(response.size() - 1);
    }

    /** The gain as the summary spells it. */
    public String gainFigure() {
        return String.format(Locale.ROOT, "%.3g", gain());
    }

    /** As {@code train} and {@code tune} print it. */
    public String line() {
        return "plant: more '" + command + "' " + (gain() < 0 ? "lowers" : "raises") + " '" + output
                + "'; in samples, dead time " + deadTime
                + " and rise " + rise + (settles ? "" : " or more") + (stride > 1 ? "; working period " + stride : "")
                + "; gain " + gainFigure() + (settles ? "" : " or more");
    }
}
