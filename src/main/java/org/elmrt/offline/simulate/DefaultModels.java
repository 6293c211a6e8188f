package org.elmrt.offline.simulate;

import java.util.List;
import java.util.OptionalInt;
import org.elmrt.detect.Detector;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.train.Methods;
import org.elmrt.offline.train.Scaling;
import org.elmrt.offline.train.Settings;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.Trainer;
import org.elmrt.offline.train.anomaly.DetectorTrainer;
import org.elmrt.offline.train.plant.ControlTrainer;

/** What the default trainer makes of the simulated training logs. */
public final class DefaultModels {
    private static final long LOG_SEED = 1;

    private DefaultModels() {}

    /** A model to control the plant with. It stores no period, so it runs at any. */
    public static Estimator of(Benchmark plant) {
        return of(plant.machine(), 0);
    }

    /** The same for any machine, with this period in seconds or 0 for none. */
    public static Estimator of(Machine plant, double periodSeconds) {
        Task task = new Task(
                plant.commandNames(), plant.outputNames(), plant.commandNames(), 1, 1, periodSeconds, Scaling.STANDARD);
        return train(
                new ControlTrainer(OptionalInt.empty()),
                task,
                plant.logColumns(),
                plant.log(Benchmark.LOG_ROWS, LOG_SEED, 0));
    }

    public static Estimator ofSensor(int rows) {
        Task task = Task.of(DriftingSensor.INPUTS, List.of(DriftingSensor.REFERENCE));
        return train(
                Methods.named(Methods.DEFAULT),
                task,
                DriftingSensor.COLUMNS,
                DriftingSensor.trainingLog(rows, LOG_SEED));
    }

    public static Detector ofHealthySensor() {
        List<String> columns = DriftingSensor.COLUMNS;
        try (Table table = Table.of(columns, DriftingSensor.trainingLog(Benchmark.LOG_ROWS, LOG_SEED))) {
            return DetectorTrainer.train(table, columns, 0, DetectorTrainer.USUAL_FALSE_ALARMS, List.of())
                    .detector();
        }
    }

    private static Estimator train(Trainer trainer, Task task, List<String> columns, double[][] log) {
        try (Table table = Table.of(columns, log)) {
            return trainer.train(task.on(table), Settings.NONE).estimator();
        }
    }
}
