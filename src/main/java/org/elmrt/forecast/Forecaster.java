package org.elmrt.forecast;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.elmrt.learn.Adaptation;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.learn.Status;
import org.elmrt.model.Channel;

/**
 * Forecasts each target at each horizon. A horizon has its own learner, which predicts the change from the newest reading,
 * and learns that change as a late reference when its row arrives. Values are in the training file's units; NaN is missing.
 * One thread at a time. Only the methods that return a new object allocate.
 */
public final class Forecaster implements LiveModel {
    /**
     * A learner's deviation follows its last hundred errors, but those of neighbouring forecasts are nearly one error. So it is
     * drawn toward its mean over this many horizons: halfway at a horizon of this many rows, and further beyond.
     */
    public static final int STEADY_HORIZONS = 30;

    private final ForecastPlan plan;
    private final Past past;
    private final Lead[] leads;
    private final double[] change = new double[1];

    /** A horizon at work. */
    private static final class Lead {
        final int rows;
        final int source;
        final Channel target;
        final Term[] terms;
        final double[] values;
        final Estimator learner;
        // The deviation of the change itself, in scaled units: the error of knowing nothing.
        final double usualChange;
        final FrozenErrors errors;
        double steadyVariance;
        double forecast;
        double deviation;

        Lead(ForecastPlan plan, ForecastPlan.Horizon horizon, Estimator learner) {
            this.learner = learner;
            rows = horizon.rows();
            errors = new FrozenErrors(rows);
            source = plan.source(horizon.target());
            target = plan.targets().get(horizon.target());
            terms = horizon.terms().toArray(new Term[0]);
            values = new double[terms.length];
            usualChange = usualChange(learner);
            steadyVariance = learner.readout().noise(0) * usualChange * usualChange;
        }
    }

    /** Takes over the past, and a learner for each of the plan's horizons. */
    public Forecaster(ForecastPlan plan, Past past, List<Estimator> learners) {
        this.plan = plan.withFacts(learners.get(0).model().facts());
        this.past = past;
        leads = new Lead[learners.size()];
        Arrays.setAll(leads, i -> new Lead(plan, plan.horizons().get(i), learners.get(i)));
    }

    /** The deviation of the changes that a horizon's learner was trained on, in scaled units. */
    public static double usualChange(Estimator learner) {
        return 1 / learner.model().targets().get(0).gain();
    }

    /** Takes the next row's inputs and then its targets, learns the forecasts that fall due, and makes new ones. Returns {@link Status} flags. */
    public int forecast(double[] values) {
        int seen = past.add(values);
        int status = seen;
        for (Lead lead : leads) {
            change[0] = past.silence(lead.source) == 0
                    ? past.value(lead.source, 0) - past.value(lead.source, lead.rows)
                    : Double.NaN;
            status |= lead.learner.learn(lead.rows - 1, change) & Status.REFERENCE_REJECTED;
            status |= predict(lead, (seen & Status.HISTORY_FILLING) != 0);
        }
        return status;
    }

    private int predict(Lead lead, boolean filling) {
        past.compute(lead.terms, lead.values);
        int status = lead.learner.predict(lead.values);
        double silence = past.silence(lead.source);
        double learners = lead.learner.deviation(0) * lead.learner.deviation(0);
        double measured = lead.errors.variance(change[0], learners);
        lead.errors.add(filling || silence > 0 ? Double.NaN : lead.learner.estimate(0));
        double recent = isLearning() ? learners : measured;
        double rate = 1.0 / (STEADY_HORIZONS * lead.rows);
        lead.steadyVariance += filling || silence > 0 ? 0 : rate * (recent - lead.steadyVariance);
        double drawn =
                lead.steadyVariance + (recent - lead.steadyVariance) / (1 + (double) lead.rows / STEADY_HORIZONS);
        // Nothing brings a frozen learner's errors back to their mean.
        double deviation = Math.sqrt(isLearning() ? drawn : Math.max(drawn, recent));
        if (filling || silence > 0) {
            lead.learner.forgoLast();
            // An unread target drifts like a random walk, as far as its range allows.
            double drift = Math.min(
                    lead.usualChange * Math.sqrt(silence / lead.rows),
                    (lead.target.high() - lead.target.low()) * lead.target.gain());
            deviation = Math.hypot(filling ? Math.max(deviation, lead.usualChange) : deviation, drift);
        }
        lead.forecast = lead.target.unscale(past.value(lead.source, 0) + lead.learner.estimate(0));
        lead.deviation = deviation / lead.target.gain();
        return status;
    }

    /** The last forecast of one of the plan's horizons; always finite. */
    public double value(int horizon) {
        return leads[horizon].forecast;
    }

    /** Its standard deviation. */
    public double deviation(int horizon) {
        return leads[horizon].deviation;
    }

    /**
     * Gives the Unix time of the next row. A dated model takes the rows that it has missed for a gap; any other ignores it.
     *
     * @return those rows, which are negative if the time has gone back
     */
    public long setTime(long unixMillis) {
        long rows = plan.isDated() ? past.rowsBefore(plan.calendar().fromUnix(unixMillis)) : 0;
        skip(rows);
        return rows;
    }

    /** Notes that this many rows passed unseen. Returns whether the forecasts made before them are still learned. */
    public boolean skip(long rows) {
        boolean bridged = past.skip(rows);
        for (Lead lead : leads) {
            if (!bridged || rows >= lead.rows) {
                lead.learner.gap(Math.max(0, rows));
                lead.errors.drop();
                continue;
            }
            // Its references come by age, so the rows must keep their places.
            past.compute(lead.terms, lead.values);
            for (int i = 0; i < rows; i++) {
                lead.learner.predict(lead.values);
                lead.learner.forgoLast();
                lead.errors.add(Double.NaN);
            }
        }
        return bridged;
    }

    /** As {@link #skip}, but 0 is a break of unknown length. */
    @Override
    public void gap(long rows) {
        if (rows > 0) {
            skip(rows);
        } else {
            restart();
        }
    }

    /** Notes that it was stopped for this long. A dated model waits for the next row's time, which says so exactly. */
    public void noteOutage(long millis) {
        if (plan.periodSeconds() == 0) {
            restart();
        } else if (!plan.isDated()) {
            skip(Math.max(0, (long) (millis / 1000.0 / plan.periodSeconds())));
        }
    }

    /** Notes a break of unknown length. */
    public void restart() {
        past.restart();
        for (Lead lead : leads) {
            lead.learner.gap(0);
            lead.errors.drop();
        }
    }

    /** The live past, for reading only. */
    public Past past() {
        return past;
    }

    /** The live learner of each horizon. It works in scaled units, on the horizon's terms. */
    public List<Estimator> learners() {
        return Arrays.stream(leads).map(lead -> lead.learner).toList();
    }

    @Override
    public void setLearning(boolean on) {
        for (Lead lead : leads) {
            lead.learner.setLearning(on);
        }
    }

    @Override
    public boolean isLearning() {
        return leads[0].learner.isLearning();
    }

    /** The forecasts learned so far, offline and online, over all horizons. */
    @Override
    public long samples() {
        long samples = 0;
        for (Lead lead : leads) {
            samples += lead.learner.samples();
        }
        return samples;
    }

    @Override
    public ForecastPlan model() {
        return plan;
    }

    @Override
    public long lineage() {
        long hash = 0;
        for (Lead lead : leads) {
            hash = 31 * hash + lead.learner.lineage();
        }
        return hash;
    }

    /** The mean variance of a horizon's change, in scaled units, toward which its deviation is drawn. */
    public double steadyVariance(int horizon) {
        return leads[horizon].steadyVariance;
    }

    /** A copy, in which each horizon goes on learning as this says. */
    public Forecaster with(IntFunction<Adaptation> adaptation) {
        Forecaster copy = new Forecaster(
                plan,
                new Past(plan),
                IntStream.range(0, leads.length)
                        .mapToObj(i -> Estimator.blank(leads[i].learner.model(), adaptation.apply(i)))
                        .toList());
        ByteBuffer state = ByteBuffer.allocate(maxStateBytes());
        save(state);
        copy.restore(state.flip());
        copy.setLearning(isLearning());
        return copy;
    }

    public Forecaster copy() {
        return with(i -> leads[i].learner.adaptation());
    }

    @Override
    public int maxStateBytes() {
        return past.stateBytes()
                + Arrays.stream(leads)
                        .mapToInt(lead -> Double.BYTES + lead.learner.maxStateBytes())
                        .sum();
    }

    @Override
    public void save(ByteBuffer state) {
        past.save(state);
        for (Lead lead : leads) {
            lead.learner.save(state.putDouble(lead.steadyVariance));
        }
    }

    /** Reads what {@link #save} wrote into a forecaster whose learners are blank. */
    public void restore(ByteBuffer state) {
        past.restore(state);
        for (Lead lead : leads) {
            lead.steadyVariance = state.getDouble();
            lead.learner.restore(state, Estimator.FORMAT);
        }
    }
}
