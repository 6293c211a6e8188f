package org.elmrt.offline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.elmrt.cli.Cli;
import org.elmrt.control.ControlState;
import org.elmrt.control.Plants;
import org.elmrt.offline.simulate.Benchmark;
import org.elmrt.respond.ModelResponder;
import org.elmrt.store.ModelFile;
import org.elmrt.wire.Frame;
import org.elmrt.wire.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkloadTest {
    private static final int STEPS = 8192;

    @TempDir
    Path folder;

    /** A window of 64 samples learns once, and a controller only while the plant moves. */
    @ParameterizedTest
    @CsvSource({
        "ESTIMATE, 1, 1",
        "CLASS, 1, 1",
        "WINDOW, 0.014, 0.016",
        "ANOMALY, 1, 1",
        "FORECAST, 0.95, 1",
        "CONTROL, 0.1, 1"
    })
    void everyKindOfModelTakesWholeStepsThatNoGuardCutsShort(ModelKind kind, double leastUpdates, double mostUpdates)
            throws IOException {
        Path model = kind.train(folder, false);
        assertWholeSteps(model, leastUpdates, mostUpdates);
        byte[] before = Files.readAllBytes(model);
        assertThat(Cli.run("bench", model, "--seconds", 0.01, "--json").ok())
                .contains("\"step_ns\"", "\"flagged_share\"");
        assertThat(model).hasBinaryContent(before);
    }

    @Test
    void referencesComeAsLateAsInTraining() throws IOException {
        Path model = ModelKind.ESTIMATE.train(folder, false, "--label-delay", 24);
        assertThat(MadeUpFrames.plausible(MadeUpFrames.responderOf(ModelFile.open(model)), 100)
                        .age())
                .isEqualTo(24);
        assertWholeSteps(model, 0.99, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"heater", "tanks", "cstr", "narendra"})
    void theModelDrivesThroughoutTheReplayOfAPlant(String plant) {
        ModelResponder loop =
                MadeUpFrames.responderOf(Plants.model(Benchmark.find(plant)).copy());
        MadeUpFrames frames = MadeUpFrames.plausible(loop, 1024);
        Frame frame = new Frame(loop.schema());
        Reply reply = new Reply(loop.schema());
        for (int step = 0; step < 3 * frames.rows().length; step++) {
            frames.fill(frame, step % frames.rows().length);
            loop.answer(frame, reply);
            assertThat(reply.diagnoses[0].state()).as("step %d", step).isEqualTo(ControlState.MODEL);
        }
    }

    private static void assertWholeSteps(Path model, double leastUpdates, double mostUpdates) {
        Workload work = Workload.ofRun(ModelFile.open(model));
        double learned = work.learned();
        for (int step = 0; step < STEPS; step++) {
            work.step();
        }
        assertThat((work.learned() - learned) / STEPS).isBetween(leastUpdates, mostUpdates);
        assertThat(work.flagged()).isLessThan(STEPS / 100);
    }
}
