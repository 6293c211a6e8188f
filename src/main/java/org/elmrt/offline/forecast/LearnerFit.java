package org.elmrt.offline.forecast;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.learn.Adaptation;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.Mixture;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.UnnamedColumns;
import org.elmrt.offline.train.Progress;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.Trainer;
import org.elmrt.offline.train.auto.Auto;

/** Trains one horizon's learner on its examples, by any method. */
record LearnerFit(Trainer method, Settings settings, Progress progress) {
    /** The waves already shape the terms, so more nodes gain little, at several times the training's length. */
    private static final int USUAL_MOST_NODES = 8;

    /**
     * Short memories are weighed by their recent errors, of which those within a horizon are nearly one. With fewer than this
     * many horizons among them, luck would choose.
     */
    private static final int LEAST_SCORED_HORIZONS = 5;

    /** A single memory then holds this many horizons. */
    private static final double REMEMBERED_HORIZONS = 100;

    /** A learner that takes its references {@code ahead} rows late. */
    Estimator train(Examples examples, int ahead, Table log) {
        int terms = examples.rows()[0].length - 1;
        List<String> names = IntStream.rangeClosed(0, terms)
                .mapToObj(i -> i < terms ? "term_" + (i + 1) : "change")
                .toList();
        try (Table table = Table.of(names, examples.rows())) {
            Task task = Task.of(names.subList(0, terms), List.of("change")).withLabelDelay(examples.delay());
            boolean searches = method instanceof Auto && !settings.has(Settings.NODES);
            Estimator trained = method.train(
                            task.on(table),
                            searches ? settings.withDefault(Settings.MAX_NODES, USUAL_MOST_NODES) : settings,
                            progress)
                    .estimator();
            Model model = trained.model();
            Signals late =
                    new Signals(model.inputs(), model.targets(), model.signals().taps(), ahead, Signals.NO_COMMAND, 0);
            Model noted = UnnamedColumns.noting(
                    new Model(late, model.hidden(), model.time(), model.linear(), model.facts()), log);
            return trained.with(noted, adaptation(trained.adaptation(), ahead).withMaxAge(ahead));
        }
    }

    private Adaptation adaptation(Adaptation usual, int ahead) {
        boolean given = Stream.of(Settings.MEMORIES, Settings.FORGETTING, Settings.BIAS_DRIFT)
                .anyMatch(settings::has);
        return given || LEAST_SCORED_HORIZONS * ahead * Mixture.DISCOUNT <= 1
                ? usual
                : usual.withForgetting(1 - 1 / (REMEMBERED_HORIZONS * ahead));
    }
}
