package org.elmrt.offline.reproduce;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.elmrt.learn.Estimator;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.elmrt.offline.data.ReadOptions;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.replay.Replay;
import org.elmrt.offline.replay.Score;
import org.elmrt.offline.train.Scaling;
import org.elmrt.offline.train.Task;
import org.elmrt.offline.train.TrainingSet;

/**
 * An experiment's data. The last value of each row is the target.
 *
 * @param classes the labels that the target indexes; empty for a number
 */
record DataSet(List<double[]> values, List<String> classes, Scaling scaling) {
    /** The file's complete rows, with the named columns in this order. A text column counts as its label's index. */
    static DataSet read(Path file, List<String> columns, boolean classify, int leastRows) {
        String target = columns.get(columns.size() - 1);
        ReadOptions options = ReadOptions.DEFAULT.withLabelColumns(classify ? Set.of(target) : Set.of());
        try (Table table = Table.read(List.of(file), options)) {
            int[] picked = columns.stream().mapToInt(table::require).toArray();
            List<double[]> values = new ArrayList<>();
            table.forEach((row, startsRun) ->
                    values.add(Arrays.stream(picked).mapToDouble(i -> row[i]).toArray()));
            values.removeIf(row -> Arrays.stream(row).anyMatch(Double::isNaN));
            if (values.size() < leastRows) {
                throw new BadInputException(
                        file + " has " + values.size() + " complete rows, and the experiment needs " + leastRows);
            }
            return new DataSet(
                    values, table.columns().get(table.require(target)).labels(), Scaling.RANGE);
        }
    }

    /** The names of a file's columns from {@code first} to {@code last} when it has no header. */
    static List<String> numbered(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj(i -> "c" + i).toList();
    }

    int count() {
        return values.size();
    }

    DataSet with(List<double[]> others) {
        return new DataSet(others, classes, scaling);
    }

    DataSet shuffled(long seed) {
        List<double[]> order = new ArrayList<>(values);
        Collections.shuffle(order, new Random(seed));
        return with(order);
    }

    DataSet range(int from, int to) {
        return with(values.subList(from, to));
    }

    TrainingSet forTraining() {
        int width = values.get(0).length;
        String target = "c" + width;
        TrainingSet set = Task.of(numbered(1, width - 1), List.of(target))
                .withScaling(scaling)
                .on(table());
        return classes.isEmpty()
                ? set
                : set.with(Signals.of(set.signals().inputs(), List.of(Channel.categorical(target, classes))));
    }

    /** The frozen model's RMSE in its scaled units, or its share of wrong classes, with its clock at the first row. */
    double error(Estimator model) {
        Estimator frozen = model.copy();
        frozen.setLearning(false);
        frozen.startAt(0);
        Score score = new Score(model.model().targets());
        Replay.run(frozen, table(), score);
        return score.error(0) * model.model().targets().get(0).gain();
    }

    private Table table() {
        return Table.of(numbered(1, values.get(0).length), values.toArray(double[][]::new));
    }
}
