package org.elmrt.monitor;

import java.util.Arrays;
import java.util.List;
import org.elmrt.control.ControlStatus;
import org.elmrt.detect.Detector;
import org.elmrt.detect.Watched;
import org.elmrt.learn.Status;
import org.elmrt.model.Channel;
import org.elmrt.model.Signature;
import org.elmrt.service.Service;
import org.elmrt.telemetry.Counter;
import org.elmrt.telemetry.Telemetry;

/**
 * The newest copy of the loop's state, and the alarms that follow from it. One thread calls {@link #update}; readers
 * hold this object's monitor, which the loop never takes. It allocates only to word a loop's fault.
 */
final class MonitorState {
    static final List<Counter> COUNTERS = List.of(Counter.values());

    /** How long an event keeps its alarm up, so that a scrape every 15 s does not miss it. */
    private static final double HOLD_SECONDS = 30;

    private static final double STALLED_SECONDS = 5;
    /** Loading the serial library and opening a port that is there take less than this. */
    private static final double STARTING_SECONDS = 5;

    private static final double SILENT_SECONDS = 5;
    private static final double SILENT_PERIODS = 3;

    private final Service service;
    private final RecentError[] errors;
    private final LoopState[] loops;
    private final boolean detects;
    private final double[] roseAtSeconds = new double[COUNTERS.size()];
    private Telemetry now;
    private Telemetry spare;
    private Signature model;
    private long updatedNanos = System.nanoTime();

    MonitorState(Service service) {
        this.service = service;
        now = new Telemetry(service.schema());
        spare = new Telemetry(service.schema());
        errors = new RecentError[service.schema().estimates().size()];
        Arrays.setAll(errors, RecentError::new);
        detects = service.schema().estimates().equals(Detector.OUTPUTS);
        loops = new LoopState[now.loops()];
        Arrays.setAll(loops, loop -> new LoopState(service.schema(), loop));
        Arrays.fill(roseAtSeconds, Double.NEGATIVE_INFINITY);
        model = expectTrainedErrors();
    }

    @SuppressWarnings("ReferenceEquality") // A reload makes a new model, even from the same file.
    void update() {
        Telemetry fresh = spare;
        service.snapshot(fresh);
        synchronized (this) {
            for (int i = 0; i < roseAtSeconds.length; i++) {
                if (fresh.count(COUNTERS.get(i)) > now.count(COUNTERS.get(i))) {
                    roseAtSeconds[i] = fresh.uptimeSeconds();
                }
            }
            spare = now;
            now = fresh;
            updatedNanos = System.nanoTime();
            for (RecentError error : errors) {
                error.follow(now.trace());
            }
            for (LoopState loop : loops) {
                loop.follow(now);
            }
            if (service.model() != model) {
                model = expectTrainedErrors();
            }
        }
    }

    private Signature expectTrainedErrors() {
        Signature running = service.model();
        List<String> estimates = service.schema().estimates();
        int output = 0;
        for (Channel target : running.targets()) {
            if (estimates.contains(target.name())) {
                errors[estimates.indexOf(target.name())].expect(target, service.trainedNoise(output));
            }
            output += target.width();
        }
        return running;
    }

    Service service() {
        return service;
    }

    Telemetry now() {
        return now;
    }

    RecentError error(int target) {
        return errors[target];
    }

    LoopState loop(int index) {
        return loops[index];
    }

    /** The mean time between samples lately, or NaN while none come. */
    double periodSeconds() {
        return now.isPaused() ? Double.NaN : now.observedPeriodSeconds();
    }

    /** Whether the replies are an anomaly model's. */
    boolean detects() {
        return detects;
    }

    /** The channels that an anomaly model's replies can blame, by their index. */
    List<String> causes() {
        return service.model() instanceof Watched watched ? watched.causes() : List.of();
    }

    boolean isHealthy() {
        for (int i = 0; i < Alarm.ALL.size(); i++) {
            if (Alarm.ALL.get(i).isFault && isRaised(Alarm.ALL.get(i))) {
                return false;
            }
        }
        return true;
    }

    boolean isRaised(Alarm alarm) {
        return switch (alarm) {
            case STALLED -> (System.nanoTime() - updatedNanos) * 1e-9 > STALLED_SECONDS;
            case STARTING -> isStarting();
            case PORT_AWAY -> !service.isLinkUp() && !isStarting();
            case SILENT ->
                service.isLinkUp() && !(now.silenceSeconds() <= SILENT_SECONDS + SILENT_PERIODS * now.periodSeconds());
            case MODEL_FAULT -> roseLately(Counter.MODEL_FAULTS);
            case SAFE_COMMAND ->
                isFlagged(ControlStatus.SAFE) && !service.schema().shadow();
            case CHECKPOINT_FAILING -> service.checkpointFailing();
            case READ_FAILING -> service.busHealth().isReadFailing();
            case WRITE_FAILING -> service.busHealth().isWriteFailing();
            case BUS_ERRORS ->
                roseLately(Counter.TIMEOUTS) || roseLately(Counter.EXCEPTIONS) || roseLately(Counter.CORRUPT);
            case CLOCK_UNSET -> isFlagged(Status.CLOCK_UNSET);
            case LOG_FAILING -> service.logFailing();
            case FALLBACK ->
                isFlagged(ControlStatus.FALLBACK) && !service.schema().shadow();
            case BAD_MEASUREMENT -> isFlagged(ControlStatus.BAD_MEASUREMENT);
            case NO_SETPOINT -> isFlagged(ControlStatus.NO_SETPOINT);
            case MODEL_DISTRUSTED -> isFlagged(ControlStatus.MODEL_DISTRUSTED);
            case LIMIT_EXCEEDED -> roseLately(Counter.LIMITS_EXCEEDED);
            case ANOMALY -> roseLately(Counter.ANOMALIES);
            case DRIFT -> isDrifting();
            case OUT_OF_RANGE -> roseLately(Counter.OUT_OF_RANGE);
            case INPUT_HELD -> roseLately(Counter.INPUTS_HELD);
            case MISMATCHED -> roseLately(Counter.MISMATCHED);
            case WRONG_RATE -> roseLately(Counter.WRONG_RATE);
        };
    }

    private boolean isStarting() {
        return !service.isLinkUp() && now.count(Counter.SAMPLES) == 0 && now.uptimeSeconds() < STARTING_SECONDS;
    }

    private boolean isFlagged(int flag) {
        return (now.status() & flag) != 0;
    }

    private boolean roseLately(Counter counter) {
        return now.uptimeSeconds() - roseAtSeconds[counter.ordinal()] <= HOLD_SECONDS + now.periodSeconds();
    }

    private boolean isDrifting() {
        for (RecentError error : errors) {
            if (error.isDrifting()) {
                return true;
            }
        }
        return false;
    }
}
