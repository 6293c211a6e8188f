package org.elmrt.offline.train.plant;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.elmrt.control.PidGains;
import org.elmrt.control.plant.PidTuning;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.StepResponse;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;

/** What an engineer wants to know of a plant's model: each path's response, and for a separate loop the gains of a PID. */
final class PlantSummary {
    private PlantSummary() {}

    static List<String> of(Estimator estimator) {
        List<PlantModel> outputs = PlantModel.of(estimator);
        List<List<StepResponse>> paths = outputs.stream().map(PlantModel::paths).toList();
        List<String> lines = new ArrayList<>();
        for (int output = 0; output < outputs.size(); output++) {
            for (StepResponse path : paths.get(output)) {
                lines.add(PlantPath.of(outputs.get(output), path).line());
                long moved = paths.stream()
                        .flatMap(List::stream)
                        .filter(other -> other.command() == path.command())
                        .count();
                if (moved == 1 && paths.get(output).size() == 1) {
                    lines.addAll(pid(outputs.get(output), path));
                }
            }
        }
        return lines;
    }

    private static List<String> pid(PlantModel plant, StepResponse path) {
        Channel command = plant.command(path.command());
        PidGains gains = PidTuning.of(plant, path, command.high() - command.low());
        String perSample = String.format(
                Locale.ROOT,
                "PID per sample: kp=%.4g,ki=%.4g,kd=%.4g,pole=%.3g",
                gains.kp(),
                gains.ki(),
                gains.kd(),
                gains.pole());
        double period = plant.signals().periodSeconds();
        return period == 0
                ? List.of(perSample)
                : List.of(
                        perSample,
                        String.format(
                                Locale.ROOT,
                                "PID in seconds: Kp %.4g, Ti %.4g, Td %.4g",
                                gains.kp(),
                                period * gains.kp() / gains.ki(),
                                period * gains.kd() / gains.kp()));
    }
}
