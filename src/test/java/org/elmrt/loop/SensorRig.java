package org.elmrt.loop;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.elmrt.cli.Cli;
import org.elmrt.offline.simulate.DriftingSensor;

/** The drifting sensor's logs, models and frames, for tests of the device side. */
public final class SensorRig {
    private SensorRig() {}

    public static Path write(Path file, double[][] rows) {
        List<String> lines = new ArrayList<>(List.of(String.join(",", DriftingSensor.COLUMNS)));
        for (double[] row : rows) {
            lines.add(Arrays.stream(row).mapToObj(String::valueOf).collect(Collectors.joining(",")));
        }
        try {
            return Files.write(file, lines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Trains a small model of {@code ppm} into {@code file}. */
    public static Path train(Path file, Object... options) {
        Path log = write(file.resolveSibling("train.csv"), DriftingSensor.trainingLog(300, 1));
        List<Object> args = new ArrayList<>(List.of("train", log, "--target", "ppm", "-o", file));
        args.addAll(List.of("--method", "relm", "--nodes", 6));
        args.addAll(List.of(options));
        Cli.run(args.toArray()).ok();
        return file;
    }

    /** Rows from a sensor that wears. */
    public static double[][] rows(int count) {
        DriftingSensor sensor = new DriftingSensor(2);
        double[][] rows = new double[count][];
        Arrays.setAll(rows, row -> sensor.next(0.5 * row / count));
        return rows;
    }

    public static String inputs(double[] row) {
        return "signal:" + row[0] + ",temperature:" + row[1] + ",humidity:" + row[2];
    }

    public static String frame(double[] row) {
        return inputs(row) + ",ppm:" + row[3];
    }

    /** A reply's {@code ppm} and {@code ppm_sd}, as a line of {@code replay} starts. */
    public static String numbers(String reply) {
        return reply.replaceAll("^ppm:(.*),ppm_sd:(.*),status:\\d+$", "$1,$2");
    }

    /** The same from {@code replay}. */
    public static List<String> replay(Path model, double[][] rows) {
        return Cli.run("replay", model, write(model.resolveSibling("replayed.csv"), rows))
                .ok()
                .lines()
                .skip(1)
                .map(line -> line.replaceAll("^([^,]*,[^,]*).*", "$1"))
                .toList();
    }

    public static int status(String reply) {
        return Integer.parseInt(reply.substring(reply.lastIndexOf(':') + 1).strip());
    }
}
