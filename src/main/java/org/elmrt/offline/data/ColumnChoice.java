package org.elmrt.offline.data;

import java.util.ArrayList;
import java.util.List;
import org.elmrt.offline.data.cells.Names;
import org.elmrt.offline.data.rows.ColumnSummary;
import org.elmrt.offline.data.rows.ColumnSummary.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The inputs that a model gets when the user names none.
 *
 * @param inputs column names, in the file's order
 * @param leftOut each other column that is not a target, as "name (reason)"
 */
public record ColumnChoice(List<String> inputs, List<String> leftOut) {
    /** In the log of {@code elmrt run}, begins the columns that hold its own replies. */
    public static final String REPLY = "reply_";

    /** Each label costs the model one more input. */
    private static final int MOST_LABELS = 16;

    public ColumnChoice {
        inputs = List.copyOf(inputs);
        leftOut = List.copyOf(leftOut);
    }

    /** The names in lists such as "flow,Temp, C", where a comma may also be part of a column's name. */
    public static List<String> named(Table table, List<String> lists) {
        List<String> names = table.columns().stream().map(ColumnSummary::name).toList();
        return lists.stream().flatMap(list -> Names.split(names, list).stream()).toList();
    }

    /** Every numeric column and small category that is not one of {@code targets}. */
    public static ColumnChoice of(Table table, List<String> targets) {
        List<ColumnSummary> others = new ArrayList<>(table.columns());
        for (String target : targets) {
            String name = table.columns().get(table.require(target)).name();
            others.removeIf(column -> column.name().equals(name));
        }
        boolean hasReplies = others.stream().anyMatch(column -> column.name().equals(REPLY + "status"));
        List<String> inputs = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        for (ColumnSummary column : others) {
            String exclusion = hasReplies && column.name().startsWith(REPLY)
                    ? "a logged reply"
                    : others.size() == 1 && mayBeRamp(column) ? null : exclusion(column, table.rows());
            if (exclusion == null) {
                inputs.add(column.name());
            } else {
                leftOut.add(column.name() + " (" + exclusion + ")");
            }
        }
        return new ColumnChoice(inputs, leftOut);
    }

    /** A rising column called "c1", "t" or "n" is kept if it is the only possible input. */
    private static boolean mayBeRamp(ColumnSummary column) {
        boolean rises = column.kind() == Kind.TIME || column.kind() == Kind.ROW_NUMBER;
        return rises
                && column.hasValues()
                && (column.name().length() == 1 || column.name().equals("c1"));
    }

    private static @Nullable String exclusion(ColumnSummary column, long rows) {
        int labels = column.labels().size();
        if (labels > MOST_LABELS || (labels > 2 && 2L * labels > rows)) {
            return labels + " different labels";
        }
        return switch (column.kind()) {
            case NUMBER, CATEGORY ->
                2 * column.missing() > rows ? "mostly missing" : column.min() == column.max() ? "constant" : null;
            case TEXT -> "text";
            case TIME -> "time";
            case ROW_NUMBER -> "row number or id";
            case EMPTY -> "empty";
        };
    }

    /** One line that says which columns are used, which are not, and why. */
    public String account() {
        String used = "Inputs: " + (inputs.isEmpty() ? "none" : String.join(", ", inputs)) + ".";
        return leftOut.isEmpty() ? used : used + " Left out: " + String.join(", ", leftOut) + ".";
    }
}
