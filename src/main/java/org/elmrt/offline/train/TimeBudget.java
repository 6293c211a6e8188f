package org.elmrt.offline.train;

/** Tells a search to stop once its time is spent, and passes everything else on. */
public final class TimeBudget implements Progress {
    public static final Setting<Double> SECONDS = Setting.real(
            "--time-budget",
            "SECONDS",
            0,
            1e9,
            "End the search after this long and fit the best model so far, which then depends on the machine's speed.");

    private final Progress progress;
    private final long deadline;

    private TimeBudget(Progress progress, double seconds) {
        this.progress = progress;
        deadline = System.nanoTime() + (long) (seconds * 1e9);
    }

    /** Starts the budget that the settings give, if they give one. */
    public static Progress around(Progress progress, Settings settings) {
        return settings.get(SECONDS)
                .<Progress>map(seconds -> new TimeBudget(progress, seconds))
                .orElse(progress);
    }

    @Override
    public void begin(String stage, long steps) {
        progress.begin(stage, steps);
    }

    @Override
    public void step() {
        progress.step();
    }

    @Override
    public boolean shouldStop() {
        return System.nanoTime() - deadline >= 0 || progress.shouldStop();
    }
}
