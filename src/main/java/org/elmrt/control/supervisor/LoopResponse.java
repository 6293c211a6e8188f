package org.elmrt.control.supervisor;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.model.BadInputException;

/** What supervision knows of one output: the paths that move it, its time scale and its noise. Times count working periods. */
final class LoopResponse {
    /** A change of the output below this share of the main command's whole effect counts as noise. */
    private static final double LEAST_NOISE = 5e-4;

    /** The strongest first. */
    final PathResponse[] paths;

    final boolean hasSteps;
    /** The path that moves it furthest. */
    final PathResponse main;

    final int stride;
    /** The time that the plant gets to show an effect. */
    final int window;
    /** The time that a lasting change takes to go 63 % of its way, and at least a window; infinite if the output integrates. */
    final double rise;
    /** The deviation of one frame's reading. */
    final double noise;

    LoopResponse(PlantModel model, List<CommandLimits> limits) {
        stride = model.stride();
        paths = model.paths().stream()
                .map(path -> new PathResponse(path, limits.get(path.command()), stride))
                .sorted(Comparator.comparingDouble(PathResponse::reach).reversed())
                .toArray(PathResponse[]::new);
        hasSteps = Arrays.stream(paths).anyMatch(path -> path.limits.isStepped());
        main = Arrays.stream(paths)
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "no command moves '" + model.output().name() + "' in this model"));
        window = Arrays.stream(paths).mapToInt(PathResponse::window).max().orElseThrow();
        rise = Arrays.stream(paths)
                .mapToDouble(path -> path.response.delay() + path.response.wholeRise())
                .reduce(window, Math::max);
        noise = Math.max(model.noise(), LEAST_NOISE * main.reach());
    }

    /** Leaves each output its main path for tests, and each command the path on which it stands out of the noise most. */
    static void chooseTestable(List<LoopResponse> outputs) {
        for (LoopResponse output : outputs) {
            for (PathResponse path : output.paths) {
                path.testable = path == output.main
                        || outputs.stream()
                                .allMatch(other -> Arrays.stream(other.paths)
                                        .noneMatch(rival -> rival.command == path.command
                                                && rival.reach() / other.noise > path.reach() / output.noise));
            }
        }
    }

    /** The readings that a trend is taken over. */
    int trendLength() {
        return (main.window() - main.response.delay()) / 2;
    }

    boolean isMovedBy(int command) {
        for (PathResponse path : paths) {
            if (path.command == command) {
                return true;
            }
        }
        return false;
    }

    /** The path on which these commands take the output furthest from where the safe ones would leave it. */
    PathResponse mostPushed(double[] commands) {
        PathResponse most = main;
        for (PathResponse path : paths) {
            most = path.push(commands[path.command]) * path.reach() > most.push(commands[most.command]) * most.reach()
                    ? path
                    : most;
        }
        return most;
    }

    /** The value of the main command that would do alone what these commands do together. */
    double effort(double[] commands) {
        double effect = 0;
        for (PathResponse path : paths) {
            effect += path == main ? 0 : path.gain() * commands[path.command];
        }
        return commands[main.command] + (effect == 0 ? 0 : effect / main.gain());
    }
}
