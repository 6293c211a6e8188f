package org.elmrt.offline.simulate;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.Pid;
import org.elmrt.control.PidGains;
import org.jspecify.annotations.Nullable;

/**
 * A plant with the conditions under which controllers are compared on it.
 *
 * @param noise the standard deviation of the sensor's noise
 * @param hold the number of samples that each setpoint lasts
 * @param tunedPid gains searched for the least error on the unworn plant, with moves of at most 2 % of the range
 */
public record Benchmark(
        String name,
        Supplier<Plant> build,
        double periodSeconds,
        Span limits,
        double restCommand,
        double noise,
        Span setpoints,
        int hold,
        PidGains tunedPid) {
    public static final Benchmark CSTR = new Benchmark(
            "cstr",
            Reactor::new,
            6,
            new Span(89, 111),
            100,
            0.0005,
            new Span(0.065, 0.105),
            100,
            new PidGains(265.9, 28.78, 492.8, 0.4894, 1.93, 0.0005343));
    public static final Benchmark TANKS = new Benchmark(
            "tanks",
            Tanks::new,
            5,
            new Span(0, 5),
            3,
            0.05,
            new Span(5, 15),
            120,
            new PidGains(0.7466, 0.01994, 1.929, 0.7562, 1.045, 0.03006));
    public static final Benchmark NARENDRA = new Benchmark(
            "narendra",
            Narendra::new,
            1,
            new Span(-2, 2),
            1,
            0.02,
            new Span(-3, 3),
            50,
            new PidGains(0.1659, 0.155, 6.698e-05, 0.9894, 3.425, 0.005984));
    public static final Benchmark HEATER = new Benchmark(
            "heater",
            Heater::new,
            5,
            new Span(0, 100),
            40,
            0.15,
            new Span(30, 55),
            120,
            new PidGains(6.588, 0.1647, 3.517, 0.4886, 1.14, 0.02191));
    public static final List<Benchmark> ALL = List.of(CSTR, TANKS, NARENDRA, HEATER);

    /** The length of a scored run. */
    public static final int SAMPLES = 6000;

    /** The sample at which a scored run's plant is fully worn. */
    static final int WORN_AT = 4000;

    public static final int LOG_ROWS = 3000;

    public static final String OUTPUT = "y";
    public static final String COMMAND = "u";

    /** The columns of {@link #trainingLog}: the output is measured first, then the command is applied. */
    public static final List<String> LOG_COLUMNS = List.of(OUTPUT, COMMAND);

    private static final int SETTLING_SAMPLES = 500;
    private static final long MINSTD_MODULUS = 2_147_483_647;

    public record Span(double low, double high) {
        public double width() {
            return high - low;
        }

        public double clamp(double value) {
            return Math.max(low, Math.min(high, value));
        }

        double at(double fraction) {
            return low + width() * fraction;
        }
    }

    public static @Nullable Benchmark find(String name) {
        return ALL.stream().filter(plant -> plant.name.equals(name)).findFirst().orElse(null);
    }

    public static String names() {
        return ALL.stream().map(Benchmark::name).collect(Collectors.joining(", "));
    }

    /** An unworn plant that has settled under the rest command. */
    public Plant atRest() {
        Plant plant = build.get();
        for (int sample = 0; sample < SETTLING_SAMPLES; sample++) {
            plant.advance(restCommand, 0);
        }
        return plant;
    }

    /** The baseline, ready to take over a plant {@link #atRest}. */
    public Pid pid() {

        return new Pid(tunedPid, new CommandLimits(limits.low(), limits.high(), restCommand));
    }

    /** The wear of a scored run's plant at a sample. */
    public static double wear(long sample) {
        return Math.min(1, (double) sample / WORN_AT);
    }

    /** The setpoint of each sample of a scored run, from a generator simple enough to repeat in any language. */
    public double[] schedule(int samples) {
        double[] schedule = new double[samples];
        long state = 987_654_321;
        for (int sample = 0; sample < samples; sample++) {
            if (sample % hold == 0) {
                state = 16_807 * state % MINSTD_MODULUS;
            }
            schedule[sample] = setpoints.at((double) state / MINSTD_MODULUS);
        }
        return schedule;
    }

    /** Random steps over the whole range on the unworn plant, as rows of {@link #LOG_COLUMNS}. */
    public double[][] trainingLog(int rows, long seed) {
        return machine().log(rows, seed, 0);
    }

    /** The same as a machine of one loop. */
    public Machine machine() {
        Supplier<CoupledPlant> settled = () -> {
            Plant plant = atRest();
            return new CoupledPlant() {
                @Override
                public double output(int output) {
                    return plant.output();
                }

                @Override
                public void advance(double[] commands, double wear) {
                    plant.advance(commands[0], wear);
                }
            };
        };
        return new Machine(
                name,
                settled,
                periodSeconds,
                List.of(new Machine.Output(OUTPUT, noise)),
                List.of(new Machine.Command(COMMAND, limits, restCommand)),
                Map.of(),
                hold,
                this);
    }

    @Override
    public String toString() {
        return name;
    }
}
