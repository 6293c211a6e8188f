package org.elmrt.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import org.elmrt.Tools;
import org.elmrt.cli.Cli;
import org.elmrt.control.LinearMachine;
import org.elmrt.loop.SensorRig;
import org.elmrt.offline.bench.ModelKind;
import org.elmrt.store.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SoakTest {
    @TempDir
    Path folder;

    @Test
    void aShortSoakAccountsForEveryFrameAndComparesWithAnEcho() throws Exception {
        Tools.require("socat", "socat");
        Path model = SensorRig.train(folder.resolve("model.elm"));
        Process soak = Cli.process("soak", model, "--frames", 100_000, "--seconds", 1)
                .redirectErrorStream(true)
                .start();
        String report = new String(soak.getInputStream().readAllBytes(), UTF_8);
        assertThat(soak.waitFor()).as(report).isZero();
        assertThat(report)
                .contains("ok    1000 of 1000 frames", "ok    the loop counted 1000 frames, and 10 of 10")
                .contains("ok    the checkpoint holds", "unplugged 3 times", "bare echo")
                .contains("ok    100000 of 100000 frames", "ok    the loop counted 100000 frames");
    }

    /** The plant's period is far from the soak's, and the window's is the same. */
    @ParameterizedTest
    @CsvSource({"CONTROL, 5, ok    the model gave the commands", "WINDOW, 0.001, round trip"})
    void aModelThatDependsOnItsRateIsSoakedOverALink(ModelKind kind, double period, String shown) throws Exception {
        Tools.require("socat", "socat");
        Process soak = Cli.process("soak", kind.train(folder, false, "--period", period), "--frames", 0, "--seconds", 1)
                .redirectErrorStream(true)
                .start();
        String report = new String(soak.getInputStream().readAllBytes(), UTF_8);
        assertThat(soak.waitFor()).as(report).isZero();
        assertThat(report).contains(shown, "unplugged 3 times");
    }

    @ParameterizedTest
    @EnumSource(ModelKind.class)
    void everyKindOfModelAnswersAndLearnsAmongFaults(ModelKind kind) throws IOException {
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        MemorySoak.run(
                kind.train(folder, false, "--period", 5), 20_000, new Findings(new PrintStream(report, true, UTF_8)));
        // So short a run may end before the JVM has compiled the step, which allocates until then.
        assertThat(report.toString(UTF_8).lines().filter(line -> !line.contains("allocated")))
                .noneMatch(line -> line.contains("FAIL"))
                .anyMatch(line -> line.contains("20000 of 20000 frames"))
                .anyMatch(line -> line.contains("references were learned"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"u1:0.5,status:0|true", "u1:1.5,status:0|false", "u1:0.5,status:512|false", "status:0|false"})
    void aControllerMustDriveWithinItsLimits(String reply, boolean passes) {
        assertThat(holds(new Traffic(LinearMachine.random(1, 1).model()), reply + "~", 1))
                .isEqualTo(passes);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ppm:1,ppm_sd:2,status:0~|1|true",
                "ppm:1,ppm_sd:2,status:0~|0|false",
                "ppm:nan,ppm_sd:2,status:0~|1|false",
                "ppm:1,status:0~|1|false",
                "ppm:1,ppm_sd:2,status:64~|1|false",
                "ppm:1,ppm_sd:2,status:0~ppm:1,ppm_sd:2,status:0~|1|false",
                "''|1|false"
            })
    void onlyOneSoundAndCountedReplyPasses(String reply, long counted, boolean passes) {
        Traffic traffic = new Traffic(ModelFile.open(SensorRig.train(folder.resolve("model.elm"))));
        assertThat(holds(traffic, reply, counted)).isEqualTo(passes);
    }

    private static boolean holds(Traffic traffic, String reply, long counted) {
        Findings findings = new Findings(new PrintStream(new ByteArrayOutputStream(), true, UTF_8));
        traffic.nextFrame();
        traffic.judge(reply.replace('~', '\n').getBytes(UTF_8), reply.length());
        traffic.report(counted, 0, findings);
        return findings.allHeld();
    }
}
