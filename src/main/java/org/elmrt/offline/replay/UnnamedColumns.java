package org.elmrt.offline.replay;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.Channel;
import org.elmrt.model.Model;

/** For a model trained on a file without a header: taking the target out of such a file renumbers what follows it. */
public final class UnnamedColumns {
    private UnnamedColumns() {}

    /**
     * The names that the columns have once the targets are gone, and once all but the inputs are. Neither list is as
     * long as the last input's number unless it leaves every number as it is, so no complete file is renamed.
     */
    public static List<List<String>> withoutTargets(Model model) {
        List<String> inputs = model.inputs().stream().map(Channel::name).toList();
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

    private static int number(String name) {
        return Integer.parseInt(name.substring(1));
    }
}
