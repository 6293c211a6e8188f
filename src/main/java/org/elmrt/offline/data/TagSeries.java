package org.elmrt.offline.data;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.elmrt.offline.data.rows.Labels;
import org.elmrt.offline.data.rows.MissingCodes;
import org.elmrt.wire.Decimal;

/** The readings of one tag, and a cursor that takes them period by period. A reading holds until the next. */
final class TagSeries {
    private final Labels labels = new Labels();
    private double[] times = new double[16];
    private double[] values = new double[times.length];

    /** The readings whose value is the index of a label. */
    private BitSet words = new BitSet();

    private int count;
    private int numbers;
    private int texts;
    private int next;

    // The range of the readings that cannot be codes for "no value".
    private double least = Double.POSITIVE_INFINITY;
    private double greatest = Double.NEGATIVE_INFINITY;

    /** NaN says that the value is unknown from this time on. */
    void add(double time, double value) {
        if (count == times.length) {
            times = Arrays.copyOf(times, count + count / 2);
            values = Arrays.copyOf(values, times.length);
        }
        times[count] = time;
        values[count++] = value;
        numbers += Double.isNaN(value) ? 0 : 1;
    }

    void add(double time, String label) {
        words.set(count);
        add(time, labels.indexOf(label));
        numbers--;
        texts++;
    }

    /** Turns the times into seconds, and puts the readings in their order. */
    void finish(DoubleUnaryOperator toSeconds) {
        for (int i = 0; i < count; i++) {
            if (!words.get(i) && !Double.isNaN(values[i]) && !MissingCodes.isUsual(values[i])) {
                least = Math.min(least, values[i]);
                greatest = Math.max(greatest, values[i]);
            }
        }
        double[] seconds = Arrays.stream(times, 0, count).map(toSeconds).toArray();
        times = seconds;
        if (IntStream.range(1, count).anyMatch(i -> seconds[i] < seconds[i - 1])) {
            int[] order = IntStream.range(0, count)
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> seconds[i]))
                    .mapToInt(i -> i)
                    .toArray();
            double[] unsorted = values;
            BitSet unsortedWords = words;
            times = Arrays.stream(order).mapToDouble(i -> seconds[i]).toArray();
            values = Arrays.stream(order).mapToDouble(i -> unsorted[i]).toArray();
            words = new BitSet();
            IntStream.range(0, count).filter(i -> unsortedWords.get(order[i])).forEach(words::set);
        }
    }

    private boolean isCode(double value) {
        return MissingCodes.isUsual(value) && MissingCodes.standsApart(value, least, greatest);
    }

    DoubleStream steps() {
        return IntStream.range(1, count)
                .mapToDouble(i -> times[i] - times[i - 1])
                .filter(step -> step > 0);
    }

    /** The time of the first reading not yet taken; infinite after the last. */
    double nextTime() {
        return next < count ? times[next] : Double.POSITIVE_INFINITY;
    }

    /**
     * Takes the readings before {@code end}, and returns their cell: their mean, or else the last reading so far.
     *
     * @param held whether a number also stands for the periods until the next. A label is a state, and always does.
     */
    String take(double end, boolean averaged, boolean held) {
        double sum = 0;
        int summed = 0;
        for (; next < count && times[next] < end; next++) {
            // A code for "no value" must not be mixed into a mean, where nothing could find it.
            if (!words.get(next) && !Double.isNaN(values[next]) && !isCode(values[next])) {
                sum += values[next];
                summed++;
            }
        }
        if (averaged && summed > 0 && numbers >= texts) {
            return Double.toString(sum / summed);
        }
        if (next == 0 || Double.isNaN(values[next - 1]) || (!held && averaged && numbers >= texts)) {
            return "";
        }
        if (!words.get(next - 1)) {
            return averaged ? Double.toString(values[next - 1]) : Decimal.spell(values[next - 1]);
        }
        int label = (int) values[next - 1];
        return label < labels.spellings().size() ? labels.spellings().get(label) : "";
    }
}
