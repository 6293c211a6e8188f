package org.elmrt.offline.replay;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Model;
import org.elmrt.model.Signature;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.window.Window;

/** For a model trained on a file without a header: taking the target out of such a file renumbers what follows it. */
public final class UnnamedColumns {
    private static final String WIDTH = "unnamed_columns";

    private UnnamedColumns() {}

    /** The model, with a note of how many columns its training file had if that file did not name them. */
    public static Model noting(Model model, Table trainedOn) {
        return isUnnamed(trainedOn)
                ? model.withFact(WIDTH, String.valueOf(trainedOn.columns().size()))
                : model;
    }

    /** Refuses a file that has lost a column, where that may as well be a target before the inputs as one after them. */
    public static void requireCertain(Signature model, Table table) {
        int trained = Integer.parseInt(model.facts().getOrDefault(WIDTH, "0"));
        if (!isUnnamed(table) || table.columns().size() >= trained) {
            return;
        }
        int lastInput =
                columnsRead(model).stream().mapToInt(table::require).max().orElse(-1);
        for (Channel target : model.targets()) {
            if (table.find(target.name()) >= 0 && table.find(target.name()) < lastInput) {
                throw new BadInputException("the file has " + table.columns().size()
                        + " columns and no header, and the training file had " + trained + ", so it is unclear whether "
                        + target.name() + " is still there; add a header line with the columns' old names");
            }
        }
    }

    private static boolean isUnnamed(Table table) {
        List<ColumnSummary> columns = table.columns();
        return IntStream.range(0, columns.size())
                .allMatch(i -> columns.get(i).name().equals("c" + (i + 1)));
    }

    /**
     * The names that the columns have once the targets are gone, and once all but the inputs are. Neither list is as
     * long as the last input's number unless it leaves every number as it is, so no complete file is renamed.
     */
    public static List<List<String>> withoutTargets(Signature model) {
        List<String> inputs = columnsRead(model);
        if (inputs.isEmpty() || !inputs.stream().allMatch(name -> name.matches("c[1-9]\\d{0,3}"))) {
            return List.of();
        }
        List<String> ordered = inputs.stream()
                .sorted(Comparator.comparingInt(UnnamedColumns::number))
                .toList();
        List<String> others = IntStream.rangeClosed(1, number(ordered.get(ordered.size() - 1)))
                .mapToObj(number -> "c" + number)
                .filter(name -> model.targets().stream()
                        .noneMatch(target -> target.name().equals(name)))
                .toList();
        return List.of(others, ordered);
    }

    private static List<String> columnsRead(Signature model) {
        Window window = model.window();
        return window != null
                ? window.names()
                : model.inputs().stream().map(Channel::name).toList();
    }

    private static int number(String name) {
        return Integer.parseInt(name.substring(1));
    }
}
