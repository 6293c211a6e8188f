package org.elmrt.service;

import org.elmrt.telemetry.Counter;
import org.elmrt.telemetry.Telemetry;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;

/** Tells the user how a running loop fares: warnings, the status line of a terminal, and the totals at the end. */
final class Reporter {
    private final Service service;
    private final ConsoleLog log;
    private final Warnings warnings;
    private final Telemetry now;
    private final @Nullable ProfileProgress progress;
    private final @Nullable SensorSlips slips;
    private boolean finished;

    Reporter(
            Service service,
            Schema schema,
            @Nullable ProfileProgress progress,
            @Nullable SensorSlips slips,
            ConsoleLog log) {
        this.progress = progress;
        this.slips = slips;
        this.service = service;
        this.log = log;
        warnings = new Warnings(log);
        now = new Telemetry(schema);
    }

    /** Returns false once the totals are out. */
    synchronized boolean update() {
        if (!finished) {
            check();
            if (log.isTerminal()) {
                log.showStatus(StatusLine.live(now, service.schema(), service.isLinkUp()));
            }
        }
        return !finished;
    }

    synchronized void finish(long allocatedBytes) {
        finished = true;
        check();
        if (progress != null) {
            progress.finish(now.profile(), now.profilePosition());
        }
        log.accept("stopped: " + StatusLine.totals(now, allocatedBytes));
    }

    /** Whether, by the last report, messages had come and none was a frame. */
    synchronized boolean sawOnlyNoise() {
        return now.count(Counter.SAMPLES) == 0 && now.count(Counter.BAD) + now.count(Counter.MISMATCHED) > 0;
    }

    private void check() {
        service.snapshot(now);
        warnings.check(now, service.schema());
        if (progress != null) {
            progress.note(now.profile(), now.profilePosition());
        }
        if (slips != null) {
            service.betweenFrames(slips);
            slips.save();
        }
    }
}
