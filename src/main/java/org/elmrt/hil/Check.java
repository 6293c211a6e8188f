package org.elmrt.hil;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.elmrt.offline.report.Digits;

/**
 * One criterion, judged.
 *
 * @param measured infinite for what never happened; NaN, which fails too, where the run offered nothing to judge
 * @param samples those that are to blame if it fails, rising
 * @param bounds what it asks of the output at each sample, for a report to draw
 */
public record Check(String name, double measured, double most, List<Integer> samples, List<Bound> bounds) {
    private static final int MOST_STRETCHES = 5;

    /** A line that the output at this place should not cross; NaN at samples where there is none. */
    record Bound(String name, int output, IntToDoubleFunction at) {}

    /** The samples from {@code first} to {@code last}. */
    record Stretch(int first, int last) {}

    public Check(String name, double measured, double most, List<Integer> samples) {
        this(name, measured, most, samples, List.of());
    }

    static Check counted(String name, double most, List<Integer> samples) {
        return new Check(name, samples.size(), most, samples.stream().distinct().toList());
    }

    Check within(Bound... lines) {
        return new Check(name, measured, most, samples, List.of(lines));
    }

    /** The samples to blame, joined where they are at most {@code step} apart. */
    List<Stretch> stretches(int step) {
        List<Stretch> all = new ArrayList<>();
        for (int first = 0, last = 0; first < samples.size(); first = ++last) {
            while (last + 1 < samples.size() && samples.get(last + 1) <= samples.get(last) + step) {
                last++;
            }
            all.add(new Stretch(samples.get(first), samples.get(last)));
        }
        return all;
    }

    public static long failures(List<Check> checks) {
        return checks.stream().filter(check -> !check.passed()).count();
    }

    /** One line for a whole scenario. */
    public static String summary(String scenario, List<Check> checks) {
        long failures = failures(checks);
        return scenario + (failures == 0 ? " passed" : " FAILED " + failures + " of " + checks.size() + " checks");
    }

    boolean passed() {
        return measured <= most;
    }

    String verdict() {
        return passed() ? "pass" : "FAIL";
    }

    String result() {
        if (Double.isFinite(measured)) {
            return Digits.of(measured, measured == Math.rint(measured) ? 9 : 4);
        }
        return Double.isNaN(measured) ? "nothing to judge" : "never";
    }

    String limit() {
        return Digits.of(most, 9);
    }

    String figures() {
        return result() + " (at most " + limit() + ")"
                + (passed() || samples.isEmpty() ? "" : ", at samples " + places());
    }

    private String places() {
        List<String> all = stretches(1).stream()
                .map(some -> some.first() + (some.last() > some.first() ? " to " + some.last() : ""))
                .toList();
        return String.join(", ", all.subList(0, Math.min(all.size(), MOST_STRETCHES)))
                + (all.size() > MOST_STRETCHES ? " and " + (all.size() - MOST_STRETCHES) + " more places" : "");
    }

    public String line() {
        return verdict() + "  " + name + ": " + figures();
    }
}
