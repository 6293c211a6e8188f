package org.elmrt.offline.bench;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Adaptation;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.model.Activation;
import org.elmrt.model.Channel;
import org.elmrt.model.HiddenLayer;
import org.elmrt.model.Limits;
import org.elmrt.model.Model;
import org.elmrt.model.Signals;
import org.elmrt.model.TimeBasis;
import org.elmrt.respond.ModelResponder;
import org.elmrt.respond.OpenLoop;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;

/** The step of {@code run}, between decoding a frame and encoding its reply, on made-up frames. */
public final class Workload {
    private static final int ROWS = 1024;

    private final ModelResponder responder;
    private final MadeUpFrames frames;
    private final Frame frame;
    private final Reply reply;
    private int next;
    private long flagged;

    private Workload(ModelResponder responder, BiFunction<ModelResponder, Integer, MadeUpFrames> maker) {
        this.responder = responder;
        responder.estimator().setLearning(true);
        frames = maker.apply(responder, ROWS);
        frame = new Frame(responder.schema());
        reply = new Reply(responder.schema());
    }

    /** Only the learning step, on a copy of the model: without its window or a controller. */
    public Workload(Estimator model) {
        this(new OpenLoop(model.copy()), MadeUpFrames::random);
    }

    /** All that {@code run} does for any kind of model, which is taken over. */
    public static Workload ofRun(LiveModel model) {
        return new Workload(MadeUpFrames.responderOf(model), MadeUpFrames::plausible);
    }

    /** An untrained model of exactly nodes × bases coefficients, with no bias or linear terms. */
    public static Estimator plainModel(int inputs, int outputs, int nodes, Activation activation, TimeBasis time) {
        Signals signals = Signals.of(
                channels("x", Limits.require("the number of inputs", inputs, 1, Limits.INPUTS)),
                channels("y", Limits.require("the number of outputs", outputs, 1, Limits.TARGETS)));
        double[] weights = new SplittableRandom(2)
                .doubles(HiddenLayer.size(inputs, nodes, 1), -1, 1)
                .toArray();
        Model model = new Model(signals, new HiddenLayer(activation, inputs, nodes, 1, weights), time, false, Map.of());
        return Estimator.blank(model, Adaptation.single(model));
    }

    /** Answers one frame, and learns from it. */
    public double step() {
        frames.fill(frame, next);
        next = next + 1 == frames.rows().length ? 0 : next + 1;
        if (responder.answer(frame, reply) && reply.status != 0) {
            flagged++;
        }
        responder.learn();
        return reply.estimates[0];
    }

    /** The references learned, which shows that the steps were whole. A forecaster learns each once for every horizon. */
    public double learned() {
        LiveModel model = responder.estimator();
        int updates = model instanceof Forecaster forecaster
                ? forecaster.model().horizons().size()
                : 1;
        return (double) model.samples() / updates;
    }

    /** The replies with a status other than 0, for which a guard may have cut the step short. */
    long flagged() {
        return flagged;
    }

    private static List<Channel> channels(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Channel.numeric(prefix + i, 0, 1, -1, 1))
                .toList();
    }
}
