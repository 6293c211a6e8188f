package org.elmrt.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.elmrt.control.LinearMachine;
import org.elmrt.learn.Estimator;
import org.elmrt.respond.ClosedLoop;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SensorSlipsTest {
    private static final LinearMachine MACHINE = LinearMachine.random(2, 1);
    private static final Estimator MODEL = MACHINE.model();

    @TempDir
    Path folder;

    private ClosedLoop loop;
    private SensorSlips slips;

    /** Starts a run, and returns the slip that it assumes of the second output. */
    private double start(String... otherStems) throws IOException {
        loop = new ClosedLoop(MODEL.copy(), MACHINE.settings());
        slips = SensorSlips.beside(
                Stream.concat(Stream.of("state.elm"), Stream.of(otherStems))
                        .map(folder::resolve)
                        .toList(),
                loop,
                line -> {});
        return loop.controller().slip(1);
    }

    private void find(double slip) {
        loop.controller().assumeSlip(1, slip);
        slips.accept(loop);
        slips.save();
    }

    @Test
    void aSlipIsHandedToTheNextRunUntilTheSensorIsTrustedAgain() throws IOException {
        assertThat(start()).isZero();
        find(0);
        assertThat(folder).isEmptyDirectory();
        find(-0.304);
        assertThat(start()).isEqualTo(-0.3);
        assertThat(loop.controller().slip(0)).isZero();
        find(0);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aSlipOutlastsAddingAndDroppingACheckpoint() throws IOException {
        start();
        find(0.3);
        assertThat(start("named.elm")).isEqualTo(0.3);
        find(0.3);
        assertThat(folder.resolve("named.elm.slip")).hasContent("0.0 0.3");
        find(0.5);
        assertThat(start()).isEqualTo(0.5);
        find(0.7);
        assertThat(start("named.elm")).isEqualTo(0.7);
        find(0);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileThatCannotBeReadIsNamed() throws IOException {
        Path file = Files.createDirectory(folder.resolve("state.elm.slip"));
        assertThatThrownBy(this::start).hasMessageContaining("cannot read " + file);
    }

    @Test
    void aDamagedFileTrustsNoSensor() throws IOException {
        Files.write(folder.resolve("state.elm.slip"), new byte[8]);
        assertThat(start()).isOne();
    }
}
