package org.elmrt.offline.train.plant;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.elmrt.control.plant.Controllable;
import org.elmrt.control.plant.OutputLearner;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Limits;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Setting;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.TimeBudget;
import org.elmrt.offline.train.Trained;
import org.elmrt.offline.train.Trainer;
import org.elmrt.offline.train.TrainingSet;
import org.elmrt.offline.train.plant.OutputTrainer.Choice;

/**
 * The default method for a log with commands. For each output it fits two lags and each command's dead time, which few rows
 * determine, and takes a network only where that predicts clearly better.
 */
public final class ControlTrainer extends Trainer {
    /** The last of its notes. */
    public static final String NEXT_STEP =
            "to close the loop: elmrt run MODEL --port PORT --limits COL=LO:HI --safe COL=VALUE";

    private static final int GREATEST_GIVEN_ORDER = 20;

    /** Of a longer log only the end is used, which is also the part most like the plant as it is now. */
    private static final int MOST_CELLS = 2_000_000;

    private final OptionalInt order;

    /** With the number of lags that the user asks for, or empty to choose it. The dead time is always found. */
    public ControlTrainer(OptionalInt order) {
        this.order = order;
        order.ifPresent(lags -> Limits.require("--lags with --command", lags, 1, GREATEST_GIVEN_ORDER));
    }

    @Override
    public String name() {
        return "auto";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Settings.SEED, Settings.NODES, Settings.MAX_NODES, Settings.FORGETTING, TimeBudget.SECONDS);
    }

    @Override
    protected Trained fit(TrainingSet all, Settings settings, Progress shown) {
        Progress progress = TimeBudget.around(shown, settings);
        List<String> notes = new ArrayList<>();
        TrainingSet data = Disturbances.only(recent(all, notes), notes);
        Controllable.requireShape(data.signals());
        List<PlantLog> logs = PlantLog.ofEach(data);
        List<ProcessFit> processes = StepCheck.identify(logs);
        int stride = processes.get(0).log().stride();
        noteFlaws(logs, notes);
        OutputTrainer trainer = new OutputTrainer(order, settings, progress);
        List<Choice> choices = IntStream.range(0, logs.size())
                .parallel()
                .mapToObj(output -> trainer.choose(logs.get(output), processes.get(output)))
                .toList();
        Estimator estimator = OutputLearner.join(choices.stream()
                .map(choice -> choice.fitted().deploy(data, stride, settings))
                .toList());
        notes.addAll(PlantSummary.of(estimator));
        notes.add(NEXT_STEP);
        // The summary runs the end of the log without references, and for that needs a model that has seen none of it.
        long from =
                data.to() - choices.stream().mapToLong(Choice::laterRows).min().orElseThrow();
        HeldOut heldOut = new HeldOut(
                OutputTrainer.judgedOn(choices),
                choices.stream().map(Choice::errors).toList(),
                OutputLearner.join(choices.stream()
                        .map(choice -> choice.unseen().deploy(data.rows(data.from(), from), stride, settings))
                        .toList()),
                from);
        List<Trained.Size> sizes = choices.get(0).sizes();
        return new Trained(estimator, notes, sizes.size() > 1 ? sizes : List.of(), heldOut);
    }

    private static TrainingSet recent(TrainingSet all, List<String> notes) {
        long from = Math.max(all.from(), all.to() - MOST_CELLS / (all.signals().inputWidth() + 1));
        if (from > all.from()) {
            notes.add("used the last " + (all.to() - from) + " rows");
        }
        return all.rows(from, all.to());
    }

    private static void noteFlaws(List<PlantLog> logs, List<String> notes) {
        int spikes = logs.stream().mapToInt(PlantLog::spikes).sum();
        if (spikes > 0) {
            notes.add("readings that jumped faster than the plant can move were taken for sensor faults: " + spikes);
        }
        if (logs.get(0).commands().stream().anyMatch(command -> Waveform.isSmooth(logs.get(0), command))) {
            notes.add(
                    "warning: the command glides without steps, so the dead time is uncertain; steps give a surer model");
        }
    }
}
