package org.elmrt.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    private double start() throws IOException {
        loop = new ClosedLoop(MODEL.copy(), MACHINE.settings());
        slips = SensorSlips.beside(folder.resolve("state.elm"), loop, line -> {});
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
    void aDamagedFileTrustsNoSensor() throws IOException {
        Files.write(folder.resolve("state.elm.slip"), new byte[8]);
        assertThat(start()).isOne();
    }
}
