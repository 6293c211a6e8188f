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
import org.elmrt.model.Signals;

/** What an engineer wants to know of a plant's model: its response, and gains for a PID of their own. */
final class PlantSummary {
    private PlantSummary() {}

    static List<String> of(Estimator estimator) {
        Signals signals = estimator.model().signals();
        Channel command = signals.inputs().get(signals.commands().get(0));
        PlantModel plant = new PlantModel(estimator.learner());
        StepResponse response = new StepResponse(plant);
        int stride = plant.stride();
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "plant: more '%s' %s '%s'; in samples, dead time %d and rise %d%s%s",
                command.name(),
                response.sign() > 0 ? "raises" : "lowers",
                signals.targets().get(0).name(),
                (response.delay() - 1) * stride,
                response.rise() * stride,
                response.settles() ? "" : " or more",
                stride > 1 ? "; working period " + stride : ""));
        PidGains gains = PidTuning.of(plant, response, command.high() - command.low());
        lines.add(String.format(
                Locale.ROOT,
                "PID per sample: kp=%.4g,ki=%.4g,kd=%.4g,pole=%.3g",
                gains.kp(),
                gains.ki(),
                gains.kd(),
                gains.pole()));
        double period = signals.periodSeconds();
        if (period > 0) {
            lines.add(String.format(
                    Locale.ROOT,
                    "PID in seconds: Kp %.4g, Ti %.4g, Td %.4g",
                    gains.kp(),
                    period * gains.kp() / gains.ki(),
                    period * gains.kd() / gains.kp()));
        }

        return lines;
    }
}
