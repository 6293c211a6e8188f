package org.elmrt.soak;

import java.nio.file.Path;
import org.elmrt.detect.Detector;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.store.ModelFile;
import org.elmrt.window.Window;

/**
 * A soak's frames do not come at the model's rate. A controller would then send only safe commands, and a pause of the
 * computer would drop a window. So those models are soaked without their sample period.
 */
final class Unpaced {
    private Unpaced() {}

    static LiveModel open(Path file) {
        LiveModel live = ModelFile.open(file);
        Window paced = live.model().window();
        Window window = paced == null
                ? null
                : new Window(paced.sources(), paced.length(), paced.hop(), paced.centers(), 0, paced.missing());
        if (live instanceof Estimator estimator) {
            Model model = estimator.model();
            Signals of = model.signals();
            Signals signals = new Signals(of.inputs(), of.targets(), of.taps(), of.labelDelay(), of.commands(), 0);
            return window == null && !signals.hasCommand()
                    ? live
                    : estimator.with(
                            new Model(signals, model.hidden(), model.time(), model.linear(), model.facts(), window),
                            estimator.adaptation());
        }
        return window != null && live instanceof Detector detector ? detector.withWindow(window) : live;
    }
}
