package org.elmrt.window;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** A made-up machine with two accelerometer axes, whose state shows only in the spectrum: every state has the same RMS. */
public final class Shaker {
    public static final List<String> STATES = List.of("sound", "loose", "worn");

    private final Random random;
    private double phase;

    public Shaker(long seed) {
        random = new Random(seed);
    }

    /** x and y, as floats would carry them. y has an offset of 1 g. */
    public double[] sample(int state) {
        return sampleAt(0.06 + 0.11 * state);
    }

    public double[] sampleAt(double cyclesPerSample) {
        phase += 2 * Math.PI * cyclesPerSample;
        return new double[] {
            (float) (Math.sin(phase) + 0.5 * random.nextGaussian()), (float) (1 + 0.2 * random.nextGaussian())
        };
    }

    /** A log of x, y and state, in which each state in turn lasts this many rows. */
    public Path log(Path file, int rowsPerState, int stretches) throws IOException {
        StringBuilder text = new StringBuilder("x,y,state\n");
        for (int row = 0; row < rowsPerState * stretches; row++) {
            int state = row / rowsPerState % STATES.size();
            double[] sample = sample(state);
            text.append(sample[0])
                    .append(',')
                    .append(sample[1])
                    .append(',')
                    .append(STATES.get(state))
                    .append('\n');
        }
        return Files.writeString(file, text);
    }
}
