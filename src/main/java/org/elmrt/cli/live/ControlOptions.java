package org.elmrt.cli.live;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.elmrt.control.CommandLimits;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.PidGains;
import org.elmrt.control.Profile;
import org.elmrt.control.plant.Controllable;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.loop.Watchdog;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.respond.ModelResponder;
import org.elmrt.respond.Responders;
import org.elmrt.service.ProfileFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that close the loop. */
final class ControlOptions {
    private static final double LONGEST_STALE_SECONDS = 1e6;
    private static final List<String> PID_KEYS = List.of("kp", "ki", "kd", "pole", "weight", "unwind");

    @Mixin
    private ActuatorOptions actuators = new ActuatorOptions();

    @Option(
            names = "--setpoint",
            paramLabel = "[COL=]VALUE",
            description = "An output's setpoint, until a frame brings another. Without COL, the first output's.")
    private List<String> setpoints = new ArrayList<>();

    @Option(
            names = "--profile",
            paramLabel = "FILE.csv",
            description = "Follow these setpoints over time, from the first frame on.")
    private @Nullable Path profile;

    @Option(
            names = "--keep",
            paramLabel = "COL=LO:HI",
            description = "Keep an output within this range, even at the cost of a setpoint. Either end may be empty.")
    private List<String> keep = new ArrayList<>();

    @Option(
            names = "--smoothness",
            paramLabel = "S",
            description = "From 0.1 to 10 (default: 1). More moves the actuator less and follows more slowly.")
    private @Nullable Double smoothness;

    @Option(
            names = "--stale-after",
            paramLabel = "SECONDS",
            description = "Send the safe command after this long without a frame (default: three sample periods).")
    private @Nullable Double staleAfterSeconds;

    @Option(
            names = "--plausible",
            paramLabel = "COL=LO:HI",
            description = "Readings of an output outside this range are sensor faults (default: by the model).")
    private List<String> plausible = new ArrayList<>();

    @Option(
            names = "--fallback-pid",
            split = ",",
            paramLabel = "KEY=VALUE",
            description = "The PID that drives when the model cannot: kp, ki, kd (per sample), pole, weight, unwind"
                    + " (default: derived from the model).")
    private Map<String, Double> fallbackPid = new LinkedHashMap<>();

    @Option(names = "--no-fallback", description = "Send the safe command where the PID would drive.")
    private boolean noFallback;

    @Option(
            names = "--shadow",
            description = "Another controller drives: learn from COL_applied and report the command as COL_shadow.")
    private boolean shadow;

    /** A closed loop if any of these options is given, else an open one. */
    ModelResponder responder(LiveModel model, boolean live) {
        boolean closed = shadow
                || noFallback
                || !fallbackPid.isEmpty()
                || actuators.isGiven()
                || !Stream.of(setpoints, keep, plausible).allMatch(List::isEmpty)
                || Stream.of(profile, smoothness, staleAfterSeconds).anyMatch(Objects::nonNull);
        if (!closed) {
            return Responders.open(model, live);
        }
        if (!(model instanceof Estimator estimator)) {
            throw new BadInputException((model instanceof Forecaster ? "a forecasting" : "an anomaly")
                    + " model drives no actuator; leave out the options of a closed loop");
        }
        Signals signals = estimator.model().signals();
        ClosedLoop loop = new ClosedLoop(estimator, settings(signals));
        loop.order(setpoints, "--setpoint");
        if (profile != null) {
            loop.setpoints().start(ProfileFile.read(profile, signals));
        }
        return loop;
    }

    boolean limitsAnOutput() {
        return !keep.isEmpty();
    }

    Watchdog watchdog() {
        return watchdog(staleAfterSeconds);
    }

    static Watchdog watchdog(@Nullable Double staleAfterSeconds) {
        if (staleAfterSeconds != null && !(staleAfterSeconds > 0 && staleAfterSeconds <= LONGEST_STALE_SECONDS)) {
            throw new BadInputException("--stale-after must be above 0 and at most 1e6 s, not " + staleAfterSeconds);
        }
        return staleAfterSeconds == null ? new Watchdog() : new Watchdog(staleAfterSeconds);
    }

    private ControlSettings settings(Signals signals) {
        Controllable.require(signals);
        ControlSettings settings =
                ControlSettings.of(limits(names(signals.commandChannels()))).withShadow(shadow);
        List<String> outputs = names(signals.targets());
        for (Map.Entry<String, double[]> range :
                NamedNumbers.of("--plausible", plausible, outputs, "LO:HI").entrySet()) {
            settings = settings.withPlausible(range.getKey(), range.getValue()[0], range.getValue()[1]);
        }
        for (Map.Entry<String, double[]> range : kept(outputs).entrySet()) {
            settings = settings.withKeep(range.getKey(), range.getValue()[0], range.getValue()[1]);
        }
        settings = smoothness == null ? settings : settings.withSmoothness(smoothness);
        if (noFallback && !fallbackPid.isEmpty()) {
            throw new BadInputException("--no-fallback and --fallback-pid exclude each other");
        }
        return noFallback
                ? settings.withoutFallback()
                : fallbackPid.isEmpty() ? settings : settings.withFallback(gains());
    }

    /** The limits of each of these commands, in their order. */
    Map<String, CommandLimits> limits(List<String> commands) {
        return actuators.of(commands);
    }

    /** The range to keep of each of these outputs that has one. */
    Map<String, double[]> kept(List<String> outputs) {
        return NamedNumbers.of("--keep", keep, outputs, NamedNumbers.OPEN_RANGE);
    }

    @Nullable
    Profile profile(Signals signals) {
        return profile == null ? null : ProfileFile.read(profile, signals);
    }

    private PidGains gains() {
        for (String key : fallbackPid.keySet()) {
            if (!PID_KEYS.contains(key)) {
                throw new BadInputException("--fallback-pid has no '" + key + "', only " + String.join(", ", PID_KEYS));
            }
        }
        return new PidGains(
                fallbackPid.getOrDefault("kp", 0.0),
                fallbackPid.getOrDefault("ki", 0.0),
                fallbackPid.getOrDefault("kd", 0.0),
                fallbackPid.getOrDefault("pole", 0.5),
                fallbackPid.getOrDefault("weight", 1.0),
                fallbackPid.getOrDefault("unwind", 0.1));
    }

    private static List<String> names(List<Channel> channels) {
        return channels.stream().map(Channel::name).toList();
    }
}
