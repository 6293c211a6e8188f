package org.elmrt.tune;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a reading that stays nearer to rest than its {@link OutputForecast}, by so much that its bound no longer protects it. */
final class SensorWatch {
    // That distance, as shares of the way from the setpoint to the bound, and of the way from rest to there.
    private static final double OF_ROOM = 0.3;
    private static final double OF_WAY = 0.15;

    private final TuneSettings settings;
    private final OutputForecast forecast;

    private final double[] rest;
    private final int[] departed;
    private boolean resting = true;

    /** An output's place, and where it should be at least. */
    record Finding(int output, double expected) {}

    SensorWatch(TuneSettings settings) {
        this.settings = settings;
        forecast = new OutputForecast(settings);
        rest = new double[settings.outputs().size()];
        departed = new int[rest.length];
    }

    /** Takes the readings, the commands that acted before them, and the samples in which the plant answers. */
    @Nullable
    Finding observe(double[] readings, double[] applied, double lateness) {
        resting &= IntStream.range(0, applied.length)
                .allMatch(j -> applied[j] == settings.limits(j).safe());
        System.arraycopy(readings, 0, rest, 0, resting ? rest.length : 0);
        forecast.observe(readings, applied, lateness);
        for (int i = 0; i < rest.length; i++) {
            double expected = forecast.nearest(i, readings[i]);
            departed[i] = hides(i, readings[i], expected) ? departed[i] + 1 : 0;
            if (departed[i] > Math.max(TuneExperiment.OUTSIDE_READINGS, lateness / 2)) {
                return new Finding(i, expected);
            }
        }
        return null;
    }

    private boolean hides(int place, double reading, double expected) {
        TuneSettings.Output output = settings.outputs().get(place);
        double side = Math.signum(expected - rest[place]);
        double bound = side > 0 ? output.bounds().high() : output.bounds().low();
        double room = output.hasSetpoint() ? Math.abs(bound - output.setpoint()) : 0;
        return side * (expected - reading) > Math.max(OF_ROOM * room, OF_WAY * Math.abs(bound - rest[place]));
    }
}
