package org.elmrt.offline.data;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.data.cells.Cells;
import org.elmrt.offline.data.cells.DayOrder;
import org.elmrt.offline.data.cells.Names;
import org.elmrt.offline.data.cells.NumberStyle;
import org.elmrt.offline.data.cells.Timestamps;
import org.elmrt.offline.data.format.FileFormat;
import org.elmrt.offline.data.text.FirstLines;
import org.elmrt.offline.data.text.Splitter;
import org.elmrt.wire.Decimal;

/**
 * The columns of all the files together, and how each is to be read.
 *
 * @param unnamed the columns that no header names
 * @param labelled the columns that must be categories
 * @param switches the columns in which on and off are 1 and 0
 * @param zoned the columns whose times are written with their zone
 * @param dayOrders for each column, the ways in which its dates may be meant
 * @param places for each file, the index here of each of its columns
 */
record ColumnPlan(
        List<String> names,
        BitSet unnamed,
        BitSet labelled,
        BitSet switches,
        BitSet zoned,
        List<Content> types,
        List<List<DayOrder>> dayOrders,
        List<int[]> places,
        List<String> notes) {
    enum Content {
        NUMBER,
        TIMESTAMP,
        LABEL
    }

    static ColumnPlan of(List<Input> files, ReadOptions options) {
        List<String> names = new ArrayList<>();
        BitSet unnamed = new BitSet();
        List<Votes> votes = new ArrayList<>();
        List<int[]> places = new ArrayList<>();
        for (Input input : files) {
            FileFormat file = input.format();
            int[] place = new int[file.names().size()];
            int known = names.size();
            int shared = 0;
            for (int i = 0; i < place.length; i++) {
                String name = file.names().get(i);
                int match = Names.find(names.subList(0, known), name);
                place[i] = match >= 0 && Names.find(file.names(), names.get(match)) == i ? match : names.size();
                shared += place[i] < known && !file.unnamed().get(i) == !unnamed.get(place[i]) ? 1 : 0;
                if (place[i] == names.size()) {
                    unnamed.set(names.size(), file.unnamed().get(i));
                    names.add(name);
                    votes.add(new Votes());
                }
                votes.get(place[i]).count(file, i);
            }
            if ((known > 0 && shared == 0) || names.size() > Splitter.MOST_COLUMNS + 1) {
                throw new BadInputException(input.source().name() + " does not have the columns of "
                        + files.get(0).source().name());
            }
            places.add(place);
        }
        List<Content> types = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (Votes column : votes) {
            types.add(column.type());
        }
        BitSet asked = select(names, options.labelColumns());
        BitSet switches = select(names, options.switchColumns());
        requireDecimal(files, places, asked);
        List<List<DayOrder>> dayOrders = new ArrayList<>();
        BitSet zoned = new BitSet();
        for (int i = 0; i < names.size(); i++) {
            dayOrders.add(votes.get(i).dayOrders);
            zoned.set(i, votes.get(i).zoned);
            switches.set(i, switches.get(i) && !asked.get(i) && votes.get(i).isSwitch());
            if (asked.get(i)) {
                types.set(i, Content.LABEL);
            } else if (switches.get(i)) {
                types.set(i, Content.NUMBER);
            } else if (types.get(i) == Content.LABEL && votes.get(i).numbers > 0) {
                notes.add("column '" + names.get(i) + "' has more text than numbers, so its numbers count as text too");
            }
        }
        return new ColumnPlan(names, unnamed, asked, switches, zoned, types, dayOrders, places, notes);
    }

    /** The columns that these names, or lists of them with commas, stand for. */
    static BitSet select(List<String> names, Set<String> lists) {
        BitSet found = new BitSet();
        for (String list : lists) {
            for (String name : Names.split(names, list)) {
                int column = Names.find(names, name);
                if (column >= 0) {
                    found.set(column);
                }
            }
        }
        return found;
    }

    private static void requireDecimal(List<Input> files, List<int[]> places, BitSet labelled) {
        for (int f = 0; f < files.size(); f++) {
            try {
                for (int i = 0; i < files.get(f).format().width(); i++) {
                    if (!labelled.get(places.get(f)[i])) {
                        files.get(f).format().requireDecimal(i);
                    }
                }
            } catch (BadInputException e) {
                throw TableReader.refusal(files.get(f).source().name(), e);
            }
        }
    }

    private static final class Votes {
        private static final int ENOUGH = 50;

        private final Set<String> differentNumbers = new HashSet<>();
        private final Set<String> differentTexts = new HashSet<>();
        private int numbers;
        private int timestamps;
        private int texts;
        private boolean zoned;
        private List<DayOrder> dayOrders = List.of(DayOrder.DAY_FIRST);

        void count(FileFormat file, int column) {
            if (column == file.width()) {
                timestamps++;
                String stamp = Objects.toString(
                        file.sample().get(file.sample().size() - 1).stamp(), "");
                dayOrders = Timestamps.orders(stamp);
                zoned = Timestamps.hasZone(stamp);
                return;
            }
            NumberStyle style = file.styles().get(column);
            for (FirstLines.Line row : file.sample()) {
                String cell = row.cell(column);
                Cells.Shape shape = row.shape(column);
                if (shape == Cells.Shape.TIMESTAMP) {
                    zoned = timestamps == 0 ? Timestamps.hasZone(cell) : zoned;
                    dayOrders = timestamps++ == 0 ? Timestamps.orders(cell) : dayOrders;
                } else if (shape == Cells.Shape.NUMBER
                        && (NumberStyle.unitOf(cell).isEmpty() || style.parse(cell) != Decimal.TEXT)) {
                    numbers++;
                    remember(differentNumbers, cell);
                } else if (shape == Cells.Shape.NUMBER || shape == Cells.Shape.TEXT) {
                    texts++;
                    remember(differentTexts, cell);
                }
            }
        }

        private static void remember(Set<String> different, String cell) {
            if (different.size() < ENOUGH) {
                different.add(cell);
            }
        }

        boolean isSwitch() {
            int words = 0;
            for (String text : differentTexts) {
                if (Cells.switchValue(text) != Decimal.TEXT) {
                    words++;
                } else if (!TaggedRows.UNKNOWN.contains(text)) {
                    return false;
                }
            }
            return words > 0 && Set.of("0", "1").containsAll(differentNumbers);
        }

        /** A column of mostly "ERR" is still numeric if it has more distinct numbers than words. */
        Content type() {
            if (timestamps > numbers && timestamps >= texts) {
                return Content.TIMESTAMP;
            }
            return numbers >= texts || differentNumbers.size() > differentTexts.size() ? Content.NUMBER : Content.LABEL;
        }
    }
}
