package org.elmrt.api;

import java.io.IOException;
import java.nio.file.Path;

/** A program that embeds a model: load, predict, learn, save. */
final class SoftSensorExample {
    private SoftSensorExample() {}

    static double estimateAndLearn(Path file, double[] inputs, double reference) throws IOException {
        Elm elm = Elm.load(file);
        double estimate = elm.predict(inputs);
        elm.learn(reference);
        elm.save(file);
        return estimate;
    }
}
