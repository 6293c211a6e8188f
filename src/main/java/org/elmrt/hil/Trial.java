package org.elmrt.hil;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.elmrt.control.CommandLimits;
import org.elmrt.hil.Fault.Kind;
import org.elmrt.hil.board.Board;
import org.elmrt.hil.board.Cable;
import org.elmrt.hil.board.PlantRig;
import org.elmrt.offline.simulate.Benchmark.Span;

/** Runs a scenario, with its faults, against the controller on a cable. */
public final class Trial {
    private static final double HOST_TIMEOUT_SECONDS = 30;
    private static final int HOST_TIMEOUT_FRAMES = 3;
    private static final byte[] BANNER = "elmrt simulated board\r\n".getBytes(US_ASCII);

    /**
     * What happened in one period.
     *
     * @param outputs the plant's true outputs
     * @param measured what the sensors read
     * @param applied the commands that acted
     * @param status the flags of the latest reply
     * @param delivered whether the frame went out whole and on time, so that a reply was due
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Sample(
            double[] setpoints,
            double[] outputs,
            double[] measured,
            double[] applied,
            int status,
            boolean delivered,
            Board.Turn turn) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Packet(int dueAt, byte[] bytes) {}

    private final Scenario scenario;
    private final PlantRig rig;
    private final Board board;
    // Separate from the rig's, so that adding a fault leaves the sensor's noise as it was.
    private final Random random;
    private final Queue<Packet> inTransit = new ArrayDeque<>();
    private final double[] readings;
    // Where the actuators really stand, and the true values at sensors that may be loose.
    private final double[] positions;
    private final double[] sensed;

    public Trial(Scenario scenario, Cable cable) {
        this.scenario = scenario;
        rig = new PlantRig(scenario.plant(), scenario.schedule(), ~scenario.seed());
        board = new Board(rig, scenario.framing(), scenario.periodSeconds(), cable);
        random = new Random(scenario.seed());
        positions = scenario.plant().restCommands();
        sensed = rig.outputs();
        readings = new double[sensed.length];
    }

    /** Keeps the plant at rest until the host answers, then plays every sample. */
    public List<Sample> run() {
        try (rig) {
            awaitHost();
            List<Sample> trace = new ArrayList<>();
            for (int k = 0; k < scenario.samples(); k++) {
                trace.add(play(k));
            }
            return trace;
        }
    }

    private void awaitHost() {
        double timeout = Math.max(HOST_TIMEOUT_FRAMES, HOST_TIMEOUT_SECONDS / scenario.periodSeconds());
        for (int frames = 0; Arrays.stream(board.outputs()).anyMatch(Double::isNaN); frames++) {
            if (frames >= timeout) {
                throw new IllegalStateException("no command came in answer to " + frames
                        + " frames; the other end must run 'elmrt run' with --limits and --safe for "
                        + String.join(", ", scenario.plant().commandNames()) + ", and not in shadow mode");
            }
            double[] values = rig.measure();
            System.arraycopy(values, 0, readings, 0, readings.length);
            board.exchange(board.frame(values));
        }
    }

    private Sample play(int k) {
        List<Fault> faults =
                scenario.faults().stream().filter(fault -> fault.covers(k)).toList();
        double[] outputs = rig.outputs();
        double[] values = rig.measure();
        for (int i = 0; i < readings.length; i++) {
            readings[i] = read(i, outputs[i], values[i], striking(faults, Kind::strikesSensor, i));
            values[i] = readings[i];
        }
        boolean rebooting = has(faults, Kind.REBOOT);
        boolean intact = !rebooting && !has(faults, Kind.SILENCE) && send(k, board.frame(values), faults);
        byte[] due = due(k);
        boolean delivered = intact && inTransit.isEmpty();
        Board.Turn turn = board.exchange(due);
        if (rebooting) {
            board.reboot(
                    scenario.limits().stream().mapToDouble(CommandLimits::safe).toArray());
            inTransit.clear();
            if (faults.stream().anyMatch(fault -> fault.kind() == Kind.REBOOT && fault.end() == k + 1)) {
                inTransit.add(new Packet(k + 1, BANNER));
            }
        }
        rig.advance(
                board.outputs(),
                commands -> IntStream.range(0, commands.length)
                        .mapToDouble(j -> act(j, commands[j], striking(faults, Kind::strikesActuator, j)))
                        .toArray());
        double[] setpoints = IntStream.range(0, outputs.length)
                .mapToDouble(i -> scenario.setpoint(i, k))
                .toArray();
        return new Sample(setpoints, outputs, readings.clone(), rig.applied(), board.status(), delivered, turn);
    }

    private static List<Fault> striking(List<Fault> faults, Predicate<Kind> kinds, int channel) {
        return faults.stream()
                .filter(fault -> kinds.test(fault.kind()) && fault.channel() == channel)
                .toList();
    }

    /** What the plant gets of a command. The board knows nothing of these faults, and reports the command as applied. */
    private double act(int j, double command, List<Fault> faults) {
        Span range = scenario.plant().commands().get(j).range();
        double moved = has(faults, Kind.REVERSED_ACTUATOR) ? range.low() + range.high() - command : command;
        positions[j] = has(faults, Kind.DEAD_ACTUATOR)
                ? range.clamp(0)
                : has(faults, Kind.STUCK_ACTUATOR) ? positions[j] : moved;
        return positions[j]
                + faults.stream()
                        .filter(fault -> fault.kind() == Kind.LOAD)
                        .mapToDouble(Fault::amount)
                        .sum();
    }

    private double read(int i, double output, double measured, List<Fault> faults) {
        sensed[i] = faults.stream()
                .filter(fault -> fault.kind() == Kind.LOOSE)
                .mapToDouble(loose -> loose.amount() + (sensed[i] - loose.amount()) * Math.exp(-1.0 / loose.lag()))
                .findFirst()
                .orElse(output);
        double value = measured + (sensed[i] - output);
        for (Fault fault : faults) {
            value = switch (fault.kind()) {
                case NOISE -> value + fault.amount() * random.nextGaussian();
                case STUCK -> readings[i];
                case MISREAD -> fault.amount();
                default -> value;
            };
        }
        return value;
    }

    /** Queues a frame, and returns whether it will arrive intact. */
    private boolean send(int k, byte[] frame, List<Fault> faults) {
        boolean intact = true;
        int delay = 0;
        for (Fault fault : faults) {
            if (fault.kind() == Kind.DROP && random.nextDouble() < fault.amount()) {
                return false;
            }
            if (fault.kind() == Kind.CORRUPT && random.nextDouble() < fault.amount()) {
                // The delimiter is spared, or the next frame would be lost too and blamed on the host.
                frame[random.nextInt(frame.length - 1)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
                intact = false;
            }
            delay += fault.kind() == Kind.DELAY ? (int) fault.amount() : 0;
        }
        inTransit.add(new Packet(k + delay, frame));
        return intact;
    }

    private byte[] due(int k) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        while (!inTransit.isEmpty() && inTransit.element().dueAt() <= k) {
            bytes.writeBytes(inTransit.remove().bytes());
        }
        return bytes.toByteArray();
    }

    private static boolean has(List<Fault> faults, Kind kind) {
        return faults.stream().anyMatch(fault -> fault.kind() == kind);
    }
}
