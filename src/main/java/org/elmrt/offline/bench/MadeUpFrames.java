package org.elmrt.offline.bench;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.elmrt.control.CommandLimits;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.model.Channel;
import org.elmrt.model.Model;
import org.elmrt.model.Signature;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.respond.ModelResponder;
import org.elmrt.respond.Responders;
import org.elmrt.respond.WindowResponder;
import org.elmrt.respond.WireChannel;
import org.elmrt.window.Window;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/**
 * A round of samples for a model that has no board, fit to be repeated. The same model gives the same samples.
 *
 * @param rows each with a value for every field of the responder's schema; NaN for a field that is not sent
 * @param age that of every row's references
 */
public record MadeUpFrames(double[][] rows, int age) {
    private static final double STEP_SPANS = 0.1;
    private static final int LEAST_WINDOWS = 16;

    /** The responder that {@code run} builds for a port. It takes over the model, and closes the loop if that has commands. */
    public static ModelResponder responderOf(LiveModel model) {
        return model instanceof Estimator estimator
                        && estimator.model().signals().hasCommand()
                ? new ClosedLoop(
                        estimator, MadeUpLoop.settings(estimator.model().signals()))
                : Responders.open(model, true);
    }

    /**
     * At least {@code count} samples that the model's guards let through, since whatever it predicts comes true within its
     * deviation. The responder answers them once, without learning. An anomaly model predicts no field, so to it they look faulty.
     */
    public static MadeUpFrames plausible(ModelResponder responder, int count) {
        MadeUpFrames frames;
        responder.estimator().setLearning(false);
        if (responder instanceof ClosedLoop loop) {
            frames = new MadeUpFrames(MadeUpLoop.record(loop, count), 0);
        } else {
            frames = random(responder, count);
            frames.followPredictions(responder);
        }
        responder.estimator().setLearning(true);
        return frames;
    }

    /** Samples in which every channel wanders within its training range. The model is not run, so these come quickly. */
    static MadeUpFrames random(ModelResponder responder, int count) {
        SplittableRandom random = new SplittableRandom(1);
        Schema schema = responder.schema();
        Signature model = responder.estimator().model();
        Window window = responder instanceof WindowResponder ? model.window() : null;
        int length = window == null ? count : Math.max(count, LEAST_WINDOWS * Math.max(window.length(), window.hop()));
        double[][] rows = new double[length][schema.fields().size()];
        Arrays.stream(rows).forEach(row -> Arrays.fill(row, Double.NaN));
        if (window == null) {
            model.inputs().forEach(input -> wander(input, rows, schema.indexOf(input.name()), random));
        } else {
            MadeUpVibration.fill(window, model.inputs(), rows, random);
        }
        model.targets().forEach(target -> wander(target, rows, schema.indexOf(target.name()), random));
        int delay = model instanceof Model network ? network.signals().labelDelay() : 1;
        return new MadeUpFrames(rows, delay == 1 ? 0 : delay * (window == null ? 1 : window.hop()));
    }

    /** Copies a row into a frame that only ever holds these samples. */
    public void fill(Frame frame, int row) {
        System.arraycopy(rows[row], 0, frame.values, 0, frame.values.length);
        frame.age = age;
    }

    private static void wander(Channel channel, double[][] rows, int field, SplittableRandom random) {
        WireChannel wire = new WireChannel(channel);
        double value = channel.unscale(0);
        for (double[] row : rows) {
            value = channel.isCategorical()
                    ? random.nextInt(channel.width())
                    : within(channel, value + STEP_SPANS * (channel.high() - channel.low()) * random.nextGaussian());
            row[field] = wire.toWire(value);
        }
    }

    private void followPredictions(ModelResponder responder) {
        SplittableRandom random = new SplittableRandom(2);
        Schema schema = responder.schema();
        List<Channel> targets = responder.estimator().model().targets();
        int[] fields = targets.stream()
                .mapToInt(target -> schema.indexOf(target.name()))
                .toArray();
        // A target's first estimate is the one that looks least far ahead.
        List<String> subjects = schema.estimates().stream().map(schema::subject).toList();
        int[] estimates = targets.stream()
                .mapToInt(target -> subjects.indexOf(target.name()))
                .toArray();
        int[] ahead = Arrays.stream(estimates)
                .map(e -> schema.ahead(schema.estimates().get(e)))
                .toArray();
        for (int t = 0; t < fields.length; t++) {
            for (int row = ahead[t] == 0 ? 0 : 1; row < rows.length; row++) {
                rows[row][fields[t]] = Double.NaN;
            }
        }
        Frame frame = new Frame(schema);
        Reply reply = new Reply(schema);
        for (int row = 0; row < rows.length; row++) {
            fill(frame, row);
            boolean answered = responder.answer(frame, reply);
            responder.learn();
            for (int t = 0; answered && t < fields.length; t++) {
                Channel target = targets.get(t);
                double estimate = reply.estimates[estimates[t]];
                double noise = reply.deviations[estimates[t]] * random.nextGaussian();
                if (ahead[t] == 0) {
                    rows[(row + age) % rows.length][fields[t]] =
                            target.isCategorical() ? estimate : within(target, estimate + noise);
                } else if (row + 1 < rows.length) {
                    // One row of a random walk that meets the forecast.
                    double now = rows[row][fields[t]];
                    rows[row + 1][fields[t]] =
                            within(target, now + (estimate - now) / ahead[t] + noise / Math.sqrt(ahead[t]));
                }
            }
        }
    }

    static double within(Channel channel, double value) {
        return CommandLimits.clamp(value, channel.low(), channel.high());
    }
}
