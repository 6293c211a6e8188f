package org.elmrt.offline.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.forecast.CycleProfile;
import org.elmrt.forecast.ForecastPlan;
import org.elmrt.forecast.Forecaster;
import org.elmrt.forecast.FrozenErrors;
import org.elmrt.forecast.LogCalendar;
import org.elmrt.forecast.Past;
import org.elmrt.forecast.Term;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.InputRange;
import org.elmrt.model.MissingNumbers;

/** A forecaster as one C header: a learner's header for each horizon, between its interface and the code that feeds them. */
public final class CForecast {
    private final Forecaster forecaster;
    private final ForecastPlan plan;
    private final COptions options;
    private final List<CHeader> learners;
    private final CTemplate template;
    private final CText c;

    /** Refuses a model that the chosen precision cannot carry. */
    public CForecast(Forecaster forecaster, COptions options) {
        if (options.maxAge() != null || options.spareLabels() != null) {
            throw new BadInputException("--max-age and --spare-labels do not go with a forecasting model");
        }
        this.forecaster = forecaster;
        this.options = options;
        plan = forecaster.model();
        FloatFitness.requireChannels(plan.inputs(), plan.targets());
        learners = horizons()
                .mapToObj(h -> new CHeader(
                        forecaster.learners().get(h),
                        new COptions(
                                learnerName(h),
                                options.learns(),
                                options.doubles(),
                                0,
                                plan.horizons().get(h).rows())))
                .toList();
        template = new CTemplate(options.name());
        c = new CText(options.doubles());
        setInterface();
        setTables();
        setPast(forecaster.past().snapshot());
        setRules();
    }

    public String text() {
        return template.fill(List.of("forecast_interface.h"))
                + learners.stream().map(CHeader::text).collect(Collectors.joining("\n"))
                + template.fill(List.of("forecast.h"));
    }

    /** The RAM and flash that it needs on a 32-bit processor. */
    public String footprint() {
        long real = options.doubles() ? Double.BYTES : Float.BYTES;
        int forecasts = plan.horizons().size();
        long reals = 2L * plan.channels().size() + (2L + plan.keptRows()) * plan.width() + meanCount() + forecasts;
        long past = Long.BYTES + real * reals + Integer.BYTES * (plan.profiles().size() + 4L);
        long tables = (5 * real) * plan.channels().size()
                + (real + 12) * (plan.profiles().size() + 1)
                + 20 * plan.terms().count()
                + (real + 20) * forecasts;
        long ram = past
                + 4L * forecasts
                + (options.learns() ? (real + 4) * forecasts + 4L * pendingCount() : 0)
                + learners.stream()
                        .mapToLong(learner -> learner.sizes().stateBytes(Footprint.Processor.THIRTY_TWO_BIT))
                        .sum();
        long flash = past
                + tables
                + learners.stream()
                        .mapToLong(learner -> learner.sizes().tableBytes(Footprint.Processor.THIRTY_TWO_BIT))
                        .sum();
        return "32-bit: about " + ram + " bytes of RAM, and " + flash + " of flash beside the code";
    }

    private IntStream horizons() {
        return IntStream.range(0, plan.horizons().size());
    }

    private String learnerName(int horizon) {
        return options.name() + "_h" + horizon;
    }

    private int pendingCount() {
        return plan.horizons().stream().mapToInt(ForecastPlan.Horizon::rows).sum();
    }

    private int meanCount() {
        return 1 + plan.profiles().stream().mapToInt(CycleProfile::period).sum();
    }

    private void setInterface() {
        template.set("footprint", " * " + footprint());
        template.set("values", plan.channels().size());
        template.set(
                "valueNames",
                CText.strings(plan.channels().stream().map(Channel::name).toList()));
        template.set("forecasts", plan.horizons().size());
        template.set("forecastNames", CText.strings(plan.names()));
        template.set("labels", CHeader.labels(template, "VALUE", plan.channels()));
        template.set("period", plan.periodSeconds());
        template.set("dated", plan.isDated());
        template.set("utc", plan.calendar() == LogCalendar.UTC);
        template.set("learns", options.learns());
        CHeader.setStatusFlags(template);
        template.set(
                "learners",
                horizons()
                        .mapToObj(h -> "DO(" + h + ", " + learnerName(h) + ")")
                        .collect(Collectors.joining(" ")));
    }

    private void setTables() {
        template.set("width", plan.width());
        template.set(
                "channels",
                table(plan.channels().stream()
                        .map(channel -> List.of(
                                CText.list(c.reals(channel.center(), channel.gain(), channel.low(), channel.high())),
                                channel.labels().size()))));
        List<List<?>> profiles = new ArrayList<>();
        int first = 0;
        for (CycleProfile profile : plan.profiles()) {
            profiles.add(List.of(c.real(profile.rate()), profile.source(), profile.period(), first));
            first += profile.period();
        }
        template.set("profiles", profiles.size());
        profiles.add(List.of(0, 0, 1, 0)); // C has no empty array.
        template.set("profileTable", table(profiles.stream()));
        template.set("terms", table(plan.terms().map(Term::numbers)));
        List<List<?>> horizons = new ArrayList<>();
        int pending = 0;
        for (int h = 0, term = 0;
                h < plan.horizons().size();
                term += plan.horizons().get(h++).terms().size()) {
            ForecastPlan.Horizon horizon = plan.horizons().get(h);
            horizons.add(List.of(
                    c.real(Forecaster.usualChange(forecaster.learners().get(h))),
                    plan.inputs().size() + horizon.target(),
                    plan.source(horizon.target()),
                    horizon.rows(),
                    term,
                    horizon.terms().size(),
                    pending));
            pending += horizon.rows();
        }
        template.set("horizons", table(horizons.stream()));
        template.set(
                "mostTerms",
                plan.horizons().stream()
                        .mapToInt(horizon -> horizon.terms().size())
                        .max()
                        .orElseThrow());
        template.set(
                "shapes",
                CText.table(
                        IntStream.range(0, plan.width()).mapToObj(plan::shapeOf).toList()));
        double[] codes = new MissingNumbers(plan.targets().get(0)).codes();
        template.set("codeCount", codes.length);
        template.set("codes", new CText(false).nonEmpty(codes));
    }

    private void setPast(Past.Snapshot past) {
        template.set("keptRows", plan.keptRows());
        template.set("meanCount", meanCount());
        List<Integer> slots = Stream.concat(
                        plan.profiles().stream().map(profile -> Math.floorMod(past.row(), profile.period())),
                        Stream.of(0))
                .toList();
        double[] means = Arrays.copyOf(
                Arrays.stream(past.means()).flatMapToDouble(Arrays::stream).toArray(), meanCount());
        template.set(
                "past",
                CText.table(List.of(
                        past.millis() + "LL",
                        reals(past.believed()),
                        reals(past.doubted()),
                        reals(past.silences()),
                        reals(past.offsets()),
                        "{" + c.rows(past.rows()) + "}",
                        reals(means),
                        reals(horizons().mapToDouble(forecaster::steadyVariance).toArray()),
                        Math.min(past.seenRows(), Past.ENDLESS) + "L",
                        CText.group(slots),
                        plan.keptRows() - 1,
                        past.filling())));
    }

    private void setRules() {
        template.set("periodMillis", plan.periodMillis());
        template.set("onTimeMillis", Past.onTimeMillis(plan));
        template.set("setBackMillis", Past.SET_BACK_MILLIS);
        template.set("radiansPerMilli", c.real(2 * Math.PI / LogCalendar.WEEK_MILLIS));
        template.set("endless", c.real(Past.ENDLESS));
        template.set("reach", plan.reach());
        template.set("refillRows", plan.refillRows());
        template.set("shortestCycle", plan.shortestCycle());
        template.set("pendingCount", pendingCount());
        template.set("errorRows", c.real(FrozenErrors.ROWS));
        template.set("mostVariances", c.real(FrozenErrors.MOST_VARIANCES));
        template.set("steadyHorizons", Forecaster.STEADY_HORIZONS);
        template.set("farSpans", c.real(Channel.FAR_SPANS));
        template.set("absurdSpans", c.real(Channel.ABSURD_SPANS));
        template.set("mostSpans", c.real(InputRange.MOST_SPANS));
    }

    private String reals(double[] values) {
        return CText.group(c.reals(values));
    }

    private static String table(Stream<List<?>> rows) {
        return CText.table(rows.map(CText::group).toList());
    }
}
