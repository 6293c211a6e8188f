package org.elmrt.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.elmrt.control.MachineRig.CHAIN;
import static org.elmrt.control.MachineRig.model;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.elmrt.api.ElmController;
import org.elmrt.control.LinearMachine.Path;
import org.elmrt.control.plant.PlantModel;
import org.elmrt.control.plant.StepResponse;
import org.elmrt.learn.Estimator;
import org.elmrt.model.BadInputException;
import org.elmrt.store.ModelImage;
import org.junit.jupiter.api.Test;

class MachineModelTest {
    @Test
    void trainingFindsEachPathWithItsOwnDeadTime() {
        for (PlantModel output : PlantModel.of(model(CHAIN, CHAIN))) {
            Path[] truth = CHAIN.paths[output.output().name().equals("y1") ? 0 : 1];
            assertThat(output.paths()).hasSize((int)
                    Arrays.stream(truth).filter(path -> path.gain() != 0).count());
            for (StepResponse path : output.paths()) {
                Path real = truth[path.command()];
                assertThat(path.sign() * path.units() * path.after(1000)).isCloseTo(real.gain(), within(0.05));
                assertThat(path.delay() - 1).isCloseTo(real.delay(), within(2));
            }
        }
    }

    @Test
    void commandsThatOnlyMoveTogetherAreRefused() {
        double[][] log = CHAIN.log(500);
        Arrays.stream(log).forEach(row -> row[3] = 2 * row[2]);
        assertThatThrownBy(() -> CHAIN.model(log))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("'u2' only moves together");
    }

    @Test
    void aLogThatStartsWithAJumpShowsNoPathThatIsNotThere() {
        Path[] shared = {new Path(1, 5, 0, 1), new Path(-0.4, 9, 0, 2), Path.NONE};
        LinearMachine quiet =
                new LinearMachine(0.0005, shared, new Path[] {Path.NONE, Path.NONE, new Path(1, 20, 0, 3)});
        LinearMachine.Process process = quiet.new Process();
        SplittableRandom random = new SplittableRandom(1);
        double[][] log = quiet.log(800, some -> some.nextDouble(-0.3, 0.3));
        for (double[] row : log) {
            System.arraycopy(process.read(random), 0, row, 0, 2);
            process.advance(
                    Arrays.stream(row, 2, 5).map(command -> command + 0.7).toArray());
        }
        assertThat(PlantModel.of(quiet.model(log)))
                .extracting(output -> output.paths().size())
                .containsExactly(2, 1);
    }

    @Test
    void aCheckpointKeepsWhatEachOutputHasLearned() {
        Estimator model = model(CHAIN, CHAIN);
        CHAIN.run(LinearMachine.driver(new ElmController(model, CHAIN.settings())), true);
        ByteBuffer file = new ModelImage(model).seal();
        Estimator reopened = (Estimator) ModelImage.open(Arrays.copyOf(file.array(), file.limit()), "checkpoint");
        assertThat(reopened.samples()).isGreaterThan(model(CHAIN, CHAIN).samples());
        for (int output = 0; output < 2; output++) {
            StepResponse own = PlantModel.of(reopened).get(output).paths().get(output);
            StepResponse trained =
                    PlantModel.of(model(CHAIN, CHAIN)).get(output).paths().get(output);
            assertThat(own.after(10) / trained.after(10)).isBetween(1.15, 1.65);
        }
    }
}
