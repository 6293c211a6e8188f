package org.elmrt.service;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.elmrt.control.supervisor.Controller;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.respond.ModelResponder;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each output's {@link Controller#slip slip} over a restart, which would else take a low reading for room to heat. A
 * file holds one number for each output, and exists only while a slip is known.
 */
final class SensorSlips implements Consumer<ModelResponder> {
    /** A smaller change is not written. It is half of what a limit tolerates anyway. */
    private static final double LEAST_CHANGE = 0.05;

    private final List<StateLine> stored;
    private final double[] slips;
    private final double[] saved;
    private boolean unsaved;

    /** For a closed loop that has not started, else null. It takes the greatest slips that lie beside these files, which need not exist. */
    static @Nullable SensorSlips beside(List<Path> stems, ModelResponder responder, Consumer<String> log)
            throws IOException {
        return responder instanceof ClosedLoop loop && !stems.isEmpty() ? new SensorSlips(stems, loop, log) : null;
    }

    static Path fileBeside(Path stem) {
        return Path.of(stem + ".slip");
    }

    private SensorSlips(List<Path> stems, ClosedLoop loop, Consumer<String> log) throws IOException {
        stored = stems.stream()
                .map(stem -> new StateLine(fileBeside(stem), "", log))
                .toList();
        slips = new double[loop.schema().estimates().size()];
        saved = slips.clone();
        for (StateLine file : stored) {
            String line = file.read();
            if (line != null) {
                takeGreater(line.strip().split(" "));
                // The other files may lack it.
                unsaved = true;
            }
        }
        for (int output = 0; output < saved.length; output++) {
            loop.controller().assumeSlip(output, saved[output]);
        }
        if (unsaved) {
            log.accept("a sensor seemed to have slipped in the last run, so its limit is approached with care");
        }
    }

    private void takeGreater(String[] words) {
        for (int output = 0; output < saved.length; output++) {
            // A damaged file shows only that some sensor was doubted.
            boolean sound = words.length == saved.length && words[output].matches("-?(0\\.\\d+|1\\.0)");
            double slip = sound ? Double.parseDouble(words[output]) : 1;
            saved[output] = Math.abs(slip) > Math.abs(saved[output]) ? slip : saved[output];
        }
    }

    /** Captures the slips, between two frames. */
    @Override
    public void accept(ModelResponder responder) {
        for (int output = 0; output < slips.length; output++) {
            slips[output] =
                    Math.rint(100 * ((ClosedLoop) responder).controller().slip(output)) / 100;
        }
    }

    /** Writes what was captured, if it has changed. Otherwise nothing is allocated. */
    void save() {
        boolean changed = unsaved;
        boolean any = false;
        for (int output = 0; output < slips.length; output++) {
            changed |= Math.abs(slips[output] - saved[output]) > LEAST_CHANGE
                    || (slips[output] == 0 && saved[output] != 0);
            any |= slips[output] != 0;
        }
        if (changed) {
            unsaved = false;
            for (StateLine file : stored) {
                unsaved |= !file.save(any ? line() : null);
            }
            System.arraycopy(slips, 0, saved, 0, slips.length);
        }
    }

    private String line() {
        return Arrays.stream(slips).mapToObj(Double::toString).collect(Collectors.joining(" "));
    }
}
