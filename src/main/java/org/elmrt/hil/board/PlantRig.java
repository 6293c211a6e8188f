package org.elmrt.hil.board;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.control.Pid;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.offline.simulate.CoupledPlant;
import org.elmrt.offline.simulate.Machine;
import org.elmrt.offline.simulate.Schedule;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.wire.Schema;
import org.elmrt.wire.binary.BoardChannel;
import org.elmrt.wire.binary.BoardChannel.Role;
import org.jspecify.annotations.Nullable;

/** A plant behind noisy sensors and actuators that saturate. */
public final class PlantRig implements Rig {
    private final Machine machine;
    private final Schedule schedule;
    private final CoupledPlant plant;
    private final Random random;
    private final double[] applied;
    private @Nullable Pid pid;
    private long sample;
    private double[] measured = {};

    /** At rest; it stays under the rest commands until the host sends others. */
    public PlantRig(Machine machine, Schedule schedule, long seed) {
        this.machine = machine;
        this.schedule = schedule;
        plant = machine.atRest().get();
        random = new Random(seed);
        applied = machine.restCommands();
    }

    /** The names in a plant's frames. The outputs come first. */
    public static List<String> sent(Machine machine, Schedule schedule) {
        List<String> outputs = machine.outputNames();
        return Stream.of(
                        outputs.stream(),
                        withSetpoints(schedule)
                                .mapToObj(i -> outputs.size() == 1
                                        ? ClosedLoop.SETPOINT
                                        : ClosedLoop.setpointOf(outputs.get(i))),
                        machine.commandNames().stream().map(name -> name + Schema.APPLIED),
                        machine.disturbances().keySet().stream())
                .flatMap(names -> names)
                .toList();
    }

    private static IntStream withSetpoints(Schedule schedule) {
        return IntStream.range(0, schedule.setpoints().size())
                .filter(i -> !schedule.setpoints().get(i).isEmpty());
    }

    /** Puts the plant's tuned PID in charge, in place of the host. */
    public PlantRig underPid() {
        if (machine.benchmark() == null) {
            throw new BadInputException("only these plants have a PID of their own: " + Benchmark.names());
        }
        pid = machine.benchmark().pid();
        return this;
    }

    @Override
    public List<BoardChannel> channels() {
        return Stream.concat(
                        sent(machine, schedule).stream().map(name -> new BoardChannel(name, Role.INPUT)),
                        machine.commandNames().stream().map(name -> new BoardChannel(name, Role.OUTPUT)))
                .toList();
    }

    @Override
    public double[] measure() {
        measured = machine.read(plant, random);
        return Stream.of(
                        Arrays.stream(measured),
                        withSetpoints(schedule).mapToDouble(i -> schedule.setpoint(i, sample)),
                        Arrays.stream(applied),
                        machine.disturbances().values().stream().mapToDouble(value -> value))
                .flatMapToDouble(values -> values)
                .toArray();
    }

    /** The error is the mean over the outputs that have a setpoint. */
    @Override
    public double advance(double[] commands) {
        return advance(commands, UnaryOperator.identity());
    }

    /** The same through faulty actuators, which turn what the board applies into what the plant gets. */
    public double advance(double[] commands, UnaryOperator<double[]> actuators) {
        double error = withSetpoints(schedule)
                .mapToDouble(i -> Math.abs(schedule.setpoint(i, sample) - plant.output(i)))
                .average()
                .orElse(Double.NaN);
        if (pid != null) {
            applied[0] = pid.step(measured[0], schedule.setpoint(0, sample));
        } else {
            Arrays.setAll(
                    applied,
                    j -> Double.isNaN(commands[j])
                            ? applied[j]
                            : machine.commands().get(j).range().clamp(commands[j]));
        }
        plant.advance(actuators.apply(applied()), schedule.wear(sample++));
        return error;
    }

    @Override
    public void close() {
        plant.close();
    }

    /** The true outputs, free of noise. */
    public double[] outputs() {
        return IntStream.range(0, machine.outputs().size())
                .mapToDouble(plant::output)
                .toArray();
    }

    /** The commands that the board applied during the last period. */
    public double[] applied() {
        return applied.clone();
    }
}
