package org.elmrt.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.elmrt.control.ControlSettings;
import org.elmrt.control.Profile;
import org.elmrt.control.Setpoints;
import org.elmrt.model.Channel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileProgressTest {
    private static final Profile FIRING =
            new Profile(new double[] {0, 100, 200}, Map.of("y", new double[] {20, 1020, 20}));

    @TempDir
    Path folder;

    private Setpoints setpoints;
    private ProfileProgress progress;

    /** Starts a run, and returns the setpoint for its first reading. */
    private double start(Profile profile, double reading) throws IOException {
        setpoints = new Setpoints(List.of(Channel.numeric("y", 0, 1, 0, 1000)), List.of(ControlSettings.Range.ALL));
        setpoints.start(profile);
        progress = new ProfileProgress(folder.resolve("progress"), profile, setpoints, line -> {});
        setpoints.advance(1);
        setpoints.confirm(new double[] {Double.NaN});
        setpoints.confirm(new double[] {reading});
        return setpoints.now(0);
    }

    /** Runs on, until the power fails. */
    private void run(int samples) {
        setpoints.advance(samples);
        progress.note(setpoints.profile(), setpoints.position());
    }

    @Test
    void itGoesOnWhereItWasAndIsNotRepeatedOnceOver() throws IOException {
        assertThat(start(FIRING, 300)).isEqualTo(20);
        run(50);
        assertThat(start(FIRING, 480)).isEqualTo(520);
        run(500);
        assertThat(start(FIRING, 60)).isEqualTo(20);
        run(50);
        assertThat(setpoints.now(0)).isEqualTo(20);
    }

    @Test
    void aKilnThatHasCooledStaysOffUntilItIsToldToStart() throws IOException {
        start(FIRING, 20);
        run(50);
        assertThat(start(FIRING, 100)).isNaN();
        assertThat(setpoints.isAbandoned(0)).isTrue();
        run(1);
        assertThat(start(FIRING, 520)).isNaN();
        setpoints.restart();
        run(0);
        assertThat(start(FIRING, 20)).isEqualTo(20);
    }

    @Test
    void aFinishedProfileDrivesNoPlantBackToItsLastValue() throws IOException {
        Profile warmUp = new Profile(new double[] {0, 400}, Map.of("y", new double[] {20, 80}));
        start(warmUp, 20);
        run(500);
        assertThat(start(warmUp, 78)).isEqualTo(80);
        assertThat(start(warmUp, 20)).isNaN();
        assertThat(setpoints.isAbandoned(0)).isTrue();
    }

    @Test
    void anOrderThatEndedItOutlastsARestart() throws IOException {
        start(FIRING, 20);
        run(50);
        setpoints.order(new double[] {20});
        run(1);
        assertThat(start(FIRING, 520)).isNaN();
    }

    @Test
    void aChangedProfileStartsOnlyOnAnOrderOrAfterARunThatWasEndedByHand() throws IOException {
        start(FIRING, 20);
        run(50);
        Profile other = new Profile(FIRING.samples(), Map.of("y", new double[] {30, 900, 20}));
        assertThat(start(other, 500)).isNaN();
        run(1);
        setpoints.restart();
        run(0);
        assertThat(start(other, 500)).isEqualTo(30);
        run(50);
        progress.forget();
        assertThat(start(other, 500)).isEqualTo(30);
    }

    @Test
    void aDamagedFileStartsNothing() throws IOException {
        Files.write(folder.resolve("progress"), new byte[16]);
        assertThat(start(FIRING, 20)).isNaN();
    }
}
