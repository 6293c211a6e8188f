package org.elmrt.cli.common;

import java.util.List;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Adaptation;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.model.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a trained model is to go on learning, where that differs from what its file says. */
public final class LearningOptions {
    @Option(
            names = "--memories",
            paramLabel = "N",
            description = "How many readouts learn side by side, from 1 to 5, in place of the model's.")
    private @Nullable Integer memories;

    @Option(
            names = "--forgetting",
            paramLabel = "LAMBDA",
            description =
                    "Forget at this rate per reference, from 0.5 to 1. Without --memories there is then one memory.")
    private @Nullable Double forgetting;

    /** As for an estimator. An anomaly model has none of these settings. */
    public LiveModel apply(LiveModel trained, @Nullable Integer maxAge) {
        if (trained instanceof Estimator estimator) {
            return apply(estimator, maxAge);
        }
        if (trained instanceof Forecaster forecaster) {
            if (maxAge != null) {
                throw new BadInputException(
                        "--max-age does not go with a forecasting model, which learns each row as it comes");
            }
            List<Estimator> learners = forecaster.learners();
            return forecaster.with(
                    h -> learners.get(h).adaptation().changed(learners.get(h).model(), forgetting, memories));
        }
        if (memories != null || forgetting != null || maxAge != null) {
            throw new BadInputException("--memories, --forgetting and --max-age do not go with an anomaly model");
        }
        return trained;
    }

    /** The model itself if nothing changes, else a copy. A null age keeps the model's own. */
    public Estimator apply(Estimator trained, @Nullable Integer maxAge) {
        Adaptation adaptation = trained.adaptation().changed(trained.model(), forgetting, memories);
        adaptation = maxAge == null ? adaptation : adaptation.withMaxAge(maxAge);
        return adaptation.equals(trained.adaptation()) ? trained : trained.with(adaptation);
    }
}
