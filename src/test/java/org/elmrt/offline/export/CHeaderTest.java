package org.elmrt.offline.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.elmrt.learn.Estimator;
import org.elmrt.model.Activation;
import org.elmrt.model.BasisFamily;
import org.elmrt.model.Clock;
import org.elmrt.model.TimeBasis;
import org.elmrt.offline.bench.Workload;
import org.junit.jupiter.api.Test;

class CHeaderTest {
    private static final COptions PREDICT_ONLY = new COptions("model", false, true, null, null);

    @Test
    void aLargeModelThatNeedsItsMemoriesToPredictIsRefusedWithTheRemedy() {
        TimeBasis constant = new TimeBasis(BasisFamily.LEGENDRE, Clock.FIXED, 1, 1, 100, new double[0]);
        Estimator single = Workload.plainModel(1, 1, 2049, Activation.SIGMOID, constant);
        Estimator mixed = single.with(single.adaptation().changed(single.model(), null, 3));
        mixed.predict(new double[] {0.5});
        mixed.learn(0, new double[] {0});

        assertThatThrownBy(() -> new CHeader(mixed, PREDICT_ONLY)).hasMessageContaining("--memories 1");
        assertThat(new CHeader(mixed.with(single.adaptation()), PREDICT_ONLY).text())
                .contains("#define MODEL_LEARNS 0");
    }
}
