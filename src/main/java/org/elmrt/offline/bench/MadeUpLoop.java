package org.elmrt.offline.bench;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.plant.Controllable;
import org.elmrt.control.plant.FreeRun;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.learn.Estimator;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.respond.WireChannel;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.elmrt.wire.Schema;

/** A closed loop around its own model as the plant, between two setpoints. */
final class MadeUpLoop {
    /** A setpoint lasts this many working periods, which is long against the lags of any plant. */
    private static final int HOLD_PERIODS = 256;

    /** The setpoints are held by commands this share of their range from the log's mean. */
    private static final double SWING = 0.15;

    private MadeUpLoop() {}

    /** Each command keeps to its range in the training log, and is safe at the lower end. */
    static ControlSettings settings(Signals signals) {
        Controllable.require(signals);
        return ControlSettings.of(signals.commandChannels().stream()
                .collect(Collectors.toMap(
                        Channel::name, command -> new CommandLimits(command.low(), command.high(), command.low()))));
    }

    /** At least {@code count} frames that end where they began. They name the applied commands, so any controller can follow them. */
    static double[][] record(ClosedLoop loop, int count) {
        SplittableRandom random = new SplittableRandom(1);
        Estimator model = loop.estimator();
        Signals signals = model.model().signals();
        Schema schema = loop.schema();
        List<FreeRun> settled =
                List.of(new FreeRun(model, commands(signals, -SWING)), new FreeRun(model, commands(signals, SWING)));
        double[] applied = commands(signals, 0);
        FreeRun plant = new FreeRun(model, applied);
        int hold = HOLD_PERIODS * PlantModel.of(model).get(0).stride();
        double[][] rows = new double[2 * hold * -Math.floorDiv(-count, 2 * hold)][];
        Frame frame = new Frame(schema);
        Reply reply = new Reply(schema);
        for (Channel disturbance : Controllable.disturbances(signals)) {
            frame.values[schema.indexOf(disturbance.name())] =
                    new WireChannel(disturbance).toWire(disturbance.isCategorical() ? 0 : disturbance.unscale(0));
        }
        // One cycle goes before the record, to leave the rest behind.
        for (int row = -2 * hold; row < rows.length; row++) {
            for (int t = 0; t < signals.targets().size(); t++) {
                Channel output = signals.targets().get(t);
                frame.values[schema.indexOf(output.name())] = plant.output(t) + plant.noise(t) * random.nextGaussian();
                frame.values[schema.indexOf(t == 0 ? ClosedLoop.SETPOINT : ClosedLoop.setpointOf(output.name()))] =
                        MadeUpFrames.within(
                                output,
                                settled.get(Math.floorDiv(row, hold) & 1).output(t));
            }
            for (int c = 0; c < applied.length; c++) {
                frame.values[schema.indexOf(schema.commands().get(c) + Schema.APPLIED)] = applied[c];
            }
            rows[Math.max(0, row)] = frame.values.clone();
            loop.answer(frame, reply);
            applied = reply.commands.clone();
            plant.advance(applied);
        }
        return rows;
    }

    private static double[] commands(Signals signals, double swing) {
        return signals.commandChannels().stream()
                .mapToDouble(command ->
                        MadeUpFrames.within(command, command.unscale(0) + swing * (command.high() - command.low())))
                .toArray();
    }
}
