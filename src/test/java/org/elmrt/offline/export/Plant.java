package org.elmrt.offline.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.cli.Cli;

/** Logs of a drifting plant with numbers, a category, a constant and a class. Every number is exact in a float. */
final class Plant {
    static final double SPREAD_OF_Y = 1;

    private static final String HEADER = "a,b,c,d,valve,fixed,y,z,grade";

    private final Random random = new Random(1);
    private int time;
    private double y;

    /** Trains {@code model.elm} in the folder on this plant's next rows. */
    Path train(Path folder, String options) throws IOException {
        Path model = folder.resolve("model.elm");
        Stream<Object> fixed = Stream.of("train", log(folder.resolve("train.csv"), 400, false), "-o", model);
        Cli.run(Stream.concat(fixed, Stream.of(options.split(" +"))).toArray()).ok();
        return model;
    }

    /** The next rows. Faulty ones meet every guard within 600. */
    Path log(Path file, int rows, boolean faulty) throws IOException {
        List<String> lines = new ArrayList<>(List.of(HEADER));
        for (int row = 0; row < rows; row++) {
            lines.add(next(faulty ? row : -1));
        }
        return Files.write(file, lines);
    }

    private String next(int row) {
        double a = 2 * random.nextDouble() - 1;
        double b = 90 + 20 * random.nextDouble();
        double c = random.nextGaussian();
        double d = random.nextGaussian();
        int valve = random.nextInt(3);
        y = 0.3 * y + (1 + time++ / 2000.0) * Math.sin(2 * a) + 0.05 * (b - 100) + 0.02 * random.nextGaussian();
        double z = 500 + 40 * a * a + 10 * valve + c;
        return Stream.of(
                        row == 0 || row == 40 ? "" : row == 60 ? 1e6 : row == 80 || row == 81 ? 2.5 : a,
                        row >= 500 && row < 550 ? b + 35 : row >= 580 && row < 590 ? b + 2000 : b,
                        c,
                        d,
                        row == 100
                                ? "broken"
                                : row == 101
                                        ? ""
                                        : List.of("shut", "half", "open").get(valve),
                        row == 120 ? 0.75 : 0.1,
                        reference(row),
                        row % 7 == 3 ? "" : row >= 340 && row < 395 ? z + 2000 : z,
                        row == 160 ? "unheard" : row == 161 ? "" : a > 0.4 ? "high" : a > -0.3 ? "middle" : "low")
                .map(cell -> cell instanceof Double number ? (Object) (double) number.floatValue() : cell)
                .map(String::valueOf)
                .collect(Collectors.joining(","));
    }

    private Object reference(int row) {
        if (row >= 200 && row < 230) {
            return "";
        }
        if (row >= 240 && row < 250) {
            return -9.0;
        }
        if (row >= 260 && row < 320) {
            return -999.0;
        }
        if (row >= 400 && row < 435) {
            return 2.0; // a code so near the range that the prediction sometimes points to it
        }
        return y + (row == 140 ? 8 : row >= 440 && row < 460 ? 3 : 0);
    }
}
