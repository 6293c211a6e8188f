package org.elmrt.offline.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.elmrt.Tools;
import org.elmrt.cli.Cli;
import org.elmrt.firmware.Sketch;
import org.elmrt.firmware.Uno;
import org.elmrt.learn.Estimator;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An exported model as real firmware. It prints the figures of docs/measurements.md. */
class UnoExportTest {
    private static final int ROWS = 70;
    private static final int RAM_BYTES = 2048;

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "true | --method relm --nodes 13 --inputs a,b,c,d --forgetting 0.995",
                "true | --method relm --nodes 3 --inputs a,b",
                "false | --method relm --nodes 13 --inputs a,b,c,d",
                "true | --method elm-tv --nodes 2 --inputs a,valve --lags 1 --no-linear --input-bases 2"
                        + " --output-bases 3 --clock periodic --horizon 86.4 --ridge 0.01"
            })
    void agreesWithTheJvmWithinTheStatedMemory(boolean learns, String training) throws IOException {
        Plant plant = new Plant();
        Path file = plant.train(folder, "--target y " + training);
        Path source = Files.createDirectory(folder.resolve("Stopwatch"));
        CProgram.copyResource("Stopwatch.ino", source);
        Cli.Result export = Cli.run("export", file, "-o", source.resolve("model.h"), "--predict-only=" + !learns);
        int[] stated = Pattern.compile("\\d+")
                .matcher(export.err())
                .results()
                .mapToInt(number -> Integer.parseInt(number.group()))
                .toArray();
        Sketch sketch = Sketch.compile(source);
        Estimator estimator = ModelFile.read(file);
        estimator.setLearning(learns);
        List<Script.Row> rows = Script.rows(estimator.model(), plant.log(folder.resolve("test.csv"), ROWS, true));
        int stack = 0;

        try (Uno uno = new Uno(sketch)) {
            assertThat(floats(uno.run(20)).getFloat()).as("the state's size").isEqualTo(stated[0]);
            for (Script.Row row : rows) {
                ByteBuffer values = floats(new byte[Float.BYTES * (row.inputs().length + 1)]);
                Stream.of(row.inputs(), row.targets())
                        .flatMapToDouble(Arrays::stream)
                        .forEach(v -> values.putFloat((float) v));
                uno.send(values.array());
                ByteBuffer reply = floats(uno.run(30));
                estimator.predict(row.inputs());
                estimator.learn(0, row.targets());
                assertThat((double) reply.getFloat())
                        .isCloseTo(estimator.estimate(0), within(1e-3 * Plant.SPREAD_OF_Y));
                stack = Math.max(stack, (int) reply.getFloat());
            }
            System.out.printf(
                    "%s, learns %s: %d cycles a step; state %d, stack %d, sketch's RAM %d and flash %d bytes%n",
                    training,
                    learns,
                    uno.markedCycles() / ROWS,
                    stated[0],
                    stack,
                    sketch.ramBytes(),
                    sketch.flashBytes());
        }

        assertThat(sketch.log()).doesNotContain("model.h");
        assertThat(stack).isBetween(1, stated[1]);
        assertThat(sketch.ramBytes() + stack).isLessThan(RAM_BYTES);
        assertThat(tablesInFlash(sketch)).isBetween(stated[2] / 2, stated[2]);
    }

    private static ByteBuffer floats(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The sizes of the header's objects in the program's section. One that the compiler put in RAM fails the test. */
    private static int tablesInFlash(Sketch sketch) {
        List<String[]> tables = Tools.run(Tools.require("avr-objdump", "gcc-avr"), "-t", sketch.elf())
                .lines()
                .filter(line -> line.contains(" O ") && line.contains("model_"))
                .map(line -> line.substring(line.indexOf(" O ") + 3).split("\\s+"))
                .toList();
        assertThat(tables).allMatch(fields -> fields[0].equals(".text"));
        return tables.stream()
                .mapToInt(fields -> Integer.parseInt(fields[1], 16))
                .sum();
    }
}
