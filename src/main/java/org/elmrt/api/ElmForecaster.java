package org.elmrt.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.elmrt.forecast.Forecaster;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.store.ModelFile;

/**
 * A model from {@code train --ahead} inside a Java program. It runs the same step as {@code elmrt run}.
 *
 * <pre>{@code
 * ElmForecaster model = ElmForecaster.load(Path.of("oil.elm"));
 * model.setTime(System.currentTimeMillis());
 * model.forecast(values);
 * double tomorrow = model.value(model.names().indexOf("oil_ahead_24"));
 * }</pre>
 *
 * <p>Values are in the training file's units. A label is its index, and NaN is a missing value. Use an instance from one thread
 * at a time. Forecasting and learning allocate nothing once the JVM has compiled them.
 */
public final class ElmForecaster {
    private final Forecaster forecaster;
    private final int channels;
    private boolean needsTime;

    private ElmForecaster(Forecaster forecaster) {
        this.forecaster = forecaster;
        channels = channels().size();
        needsTime = forecaster.model().isDated();
    }

    /** Opens a model or a checkpoint. Throws {@code BadInputException} if it is absent, damaged or of another kind. */
    public static ElmForecaster load(Path file) {
        if (ModelFile.open(file) instanceof Forecaster forecaster) {
            return new ElmForecaster(forecaster);
        }
        throw new BadInputException(file + " does not forecast; 'elmrt train --ahead' makes a model that does");
    }

    /** What a row holds: the inputs, then the targets. */
    public List<Channel> channels() {
        return forecaster.model().channels();
    }

    /** The forecasts, such as {@code oil_ahead_24}. */
    public List<String> names() {
        return forecaster.model().names();
    }

    /** Gives the time of the next row. A dated model needs it, and bridges the rows that it has missed; any other ignores it. */
    public void setTime(long unixMillis) {
        needsTime = false;
        forecaster.setTime(unixMillis);
    }

    /** Takes the next row, learns the forecasts that fall due, and makes new ones. Returns the {@code Status} flags. */
    public int forecast(double... values) {
        Elm.requireLength("values", values, channels);
        if (needsTime) {
            // It would go on from the hour at which its file ended.
            throw new IllegalStateException("this model uses the time of day: call setTime before the first forecast");
        }
        return forecaster.forecast(values);
    }

    /** One of the last forecasts, by its place among the {@link #names}; always finite. */
    public double value(int forecast) {
        return forecaster.value(forecast);
    }

    /** Its standard deviation. */
    public double deviation(int forecast) {
        return forecaster.deviation(forecast);
    }

    /** Without a time: tells the model that this many rows were missed, or with 0 an unknown number. */
    public void gap(long rowsMissed) {
        forecaster.gap(rowsMissed);
    }

    /** Freezes or resumes learning. Frozen, the lags and profiles still follow the rows. */
    public void setLearning(boolean on) {
        forecaster.setLearning(on);
    }

    /** Replaces the file atomically with all that is needed to go on exactly from here. Allocates, and waits for the disk. */
    public void save(Path file) throws IOException {
        ModelFile.write(file, forecaster);
    }
}
