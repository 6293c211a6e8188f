package org.elmrt.control;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.elmrt.api.ElmController;
import org.elmrt.learn.Estimator;

/** A heater of two lags and a dead time on a relay or in steps, drawn at random, beside a thermostat on the same noise. */
final class RelayLoop {
    /** The mean distance of the true output from the setpoint, the switches, and the fewest samples between two. */
    record Outcome(double error, int switches, int shortest) {}

    private static final Map<Long, Estimator> MODELS = new ConcurrentHashMap<>();

    final LinearMachine machine;
    /** The thermostat's band reaches this far each way. */
    final double band;

    private final long seed;

    RelayLoop(long seed) {
        this.seed = seed;
        SplittableRandom random = new SplittableRandom(seed);
        double slow = Math.pow(10, random.nextDouble(1, 2));
        LinearMachine.Path path =
                new LinearMachine.Path(random.nextBoolean() ? 1 : -1, slow, slow * random.nextDouble(0.02, 0.3), (int)
                        (slow * random.nextDouble(0.15)));
        machine = new LinearMachine(Math.pow(10, random.nextDouble(-3, -2)), new LinearMachine.Path[] {path});
        band = 6 * machine.noise;
    }

    /** Trained on the relay's own log. */
    ElmController controller(CommandLimits limits) {
        Estimator model = MODELS.computeIfAbsent(
                seed, unused -> machine.model(machine.log(2000, random -> random.nextBoolean() ? 1 : -1)));
        return new ElmController(model.copy(), ControlSettings.of(limits));
    }

    Outcome thermostat() {
        double sign = machine.paths[0][0].gain();
        return run((readings, setpoints, applied) -> new double[] {
            Math.abs(readings[0] - setpoints[0]) > band ? Math.signum(sign * (setpoints[0] - readings[0])) : applied[0]
        });
    }

    Outcome run(LinearMachine.Driver driver) {
        SplittableRandom random = new SplittableRandom(3);
        LinearMachine.Process process = machine.new Process();
        double[] applied = {-1};
        double[] setpoint = {0};
        int samples = 8 * machine.hold;
        double error = 0;
        int switches = 0;
        int shortest = samples;
        for (int k = 0, last = -samples; k < samples; k++) {
            setpoint[0] = k % machine.hold == 0 ? random.nextDouble(-0.7, 0.7) : setpoint[0];
            process.loads[0] = 0.1 * Math.sin(2.0 * k / machine.hold);
            double[] next = driver.commands(process.read(random), setpoint, applied);
            if (next[0] != applied[0]) {
                switches++;
                shortest = Math.min(shortest, k - last);
                last = k;
            }
            error += Math.abs(process.outputs()[0] - setpoint[0]) / samples;
            applied = next;
            process.advance(applied);
        }
        return new Outcome(error, switches, shortest);
    }
}
