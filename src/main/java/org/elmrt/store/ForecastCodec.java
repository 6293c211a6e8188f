package org.elmrt.store;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.elmrt.forecast.CycleProfile;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.Forecaster;
import org.elmrt.forecast.LogCalendar;
import org.elmrt.forecast.Past;
import org.elmrt.forecast.Term;
import org.elmrt.learn.Estimator;

/**
 * The section of a forecaster's file that training fixes. Each reader mirrors the writer above it.
 *
 * <p>After the head comes i32 -2, then these parts, in the notation of {@link ModelCodec}. The past is in scaled
 * units, but for its first two arrays.
 *
 * <pre>
 * Plan             Inputs and targets as in ModelCodec, f64 period, text calendar, [i32 source, i32 period, f64 rate]
 *                  profiles
 * Horizons         [horizon]: [term] of five i32 (Term.numbers), i32 target, i32 rows ahead, and its learner's parts
 *                  from the inputs to the adaptation
 * Past             i64 row, time in milliseconds and rows seen; i32 rows still to fill and the newest row's place; all
 *                  f64: each channel's last believed value, then its doubted one; each encoded value's rows since a
 *                  reading, then its offset; the ring of rows; each profile
 * Learners         For each horizon, f64 mean variance and its learner's parts from the counters on
 * </pre>
 */
final class ForecastCodec {
    /** Stands where a soft sensor's file has its number of inputs. */
    static final int MARK = -2;

    private ForecastCodec() {}

    static void write(DataOutputStream out, Forecaster forecaster) throws IOException {
        ForecastPlan plan = forecaster.model();
        out.writeInt(MARK);
        ModelCodec.write(out, plan.inputs());
        ModelCodec.write(out, plan.targets());
        out.writeDouble(plan.periodSeconds());
        out.writeUTF(plan.calendar().name());
        out.writeInt(plan.profiles().size());
        for (CycleProfile profile : plan.profiles()) {
            out.writeInt(profile.source());
            out.writeInt(profile.period());
            out.writeDouble(profile.rate());
        }
        out.writeInt(plan.horizons().size());
        for (int h = 0; h < plan.horizons().size(); h++) {
            write(out, plan.horizons().get(h));
            ModelCodec.write(out, forecaster.learners().get(h).model());
            ModelCodec.write(out, forecaster.learners().get(h).adaptation());
        }
    }

    /** One that is yet to be given its state. */
    static Forecaster read(DataInputStream in, int format) throws IOException {
        in.skipNBytes(Integer.BYTES);
        ForecastPlan bare = ForecastPlan.of(
                ModelCodec.readChannels(in, format),
                ModelCodec.readChannels(in, format),
                in.readDouble(),
                LogCalendar.valueOf(in.readUTF()));
        List<CycleProfile> profiles = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            profiles.add(new CycleProfile(in.readInt(), in.readInt(), in.readDouble()));
        }
        List<ForecastPlan.Horizon> horizons = new ArrayList<>();
        List<Estimator> learners = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            horizons.add(readHorizon(in));
            learners.add(Estimator.blank(ModelCodec.readModel(in, format), ModelCodec.readAdaptation(in, format)));
        }
        ForecastPlan plan = bare.with(profiles, horizons);
        return new Forecaster(plan, new Past(plan), learners);
    }

    private static void write(DataOutputStream out, ForecastPlan.Horizon horizon) throws IOException {
        out.writeInt(horizon.terms().size());
        for (Term term : horizon.terms()) {
            for (int number : term.numbers()) {
                out.writeInt(number);
            }
        }
        out.writeInt(horizon.target());
        out.writeInt(horizon.rows());
    }

    private static ForecastPlan.Horizon readHorizon(DataInputStream in) throws IOException {
        List<Term> terms = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            terms.add(new Term(
                    new Term.Cell(in.readInt(), in.readInt()),
                    new Term.Cell(in.readInt(), in.readInt()),
                    in.readInt()));
        }
        return new ForecastPlan.Horizon(in.readInt(), in.readInt(), terms);
    }
}
