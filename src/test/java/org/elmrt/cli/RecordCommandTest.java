package org.elmrt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code record} makes of the lines that sketches print. */
class RecordCommandTest {
    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("log.csv");
    }

    private Cli.Result record(String lines, Object... options) {
        return Cli.runWithInput(
                lines,
                Stream.concat(Stream.of("record", "--port", "-", "-o", file()), Stream.of(options))
                        .toArray());
    }

    private String log(String lines, Object... options) throws IOException {
        Files.deleteIfExists(file());
        record(lines, options).ok();
        return Files.readString(file());
    }

    @Test
    void messagesAreNoRowsAndDamagedFramesAreEmptyOnes() throws IOException {
        String lines = """
                Sensor board starting
                Firmware: 2
                a:1,b:40.5%
                a:nan,b:1234567890123
                Battery: 3.7
                a:1x,b:2
                a:3,b:4,a:5,b:6
                learn:0
                b:ovf,a:-7,learn:1""";
        assertThat(log(lines)).isEqualTo("a,b\n1,40.5\n,1234567890123\n,\n,\n,\n-7,\n");
    }

    @Test
    void bareValuesTakeTheirNamesFromAHeaderOrTheUser() throws IOException {
        assertThat(log("a,b\nAll ready\n1,2\n3,\nError, retrying\n4\n5,6\n")).isEqualTo("a,b\n1,2\n3,\n5,6\n");
        assertThat(log("All ready\n1,2\n3,4\n5,6,7\n")).isEqualTo("c1,c2\n1,2\n3,4\n");
        assertThat(log("1\t2\t\n3\t4\t\n", "--columns", "p,q")).isEqualTo("p,q\n1,2\n3,4\n");
    }

    @Test
    void lateReferencesGoToTheRowsThatTheyBelongTo() throws IOException {
        assertThat(log("x:1\nx:2\nx:3,y:10,age:2\nx:4,y:40\ny:30,age:1\nx:5\ny:50,age:0\nx:6,y:0,age:99\n"))
                .isEqualTo("x,y\n1,10\n2,\n3,30\n4,40\n5,50\n6,\n");
    }

    @Test
    void aDamagedFrameShiftsNoAge() throws IOException {
        assertThat(log("x:1\nx:2\nx:3#\ny:10,age:2\nx:4,y:20,age:2\n")).isEqualTo("x,y\n1,10\n2,20\n,\n4,\n");
    }

    @Test
    void aLogThatBeginsInsideAFrameIsPutInStepByItsBlankLines() throws IOException {
        assertThat(log("b:0\n\na:1\nb:2\n\na:3\nb:4\n\na:5\nb:6\n")).isEqualTo("a,b\n1,2\n3,4\n5,6\n");
    }

    @Test
    void textThatIsNoFrameIsQuotedAndHexadecimalIsRefused() {
        assertThat(record("Hello world\n".repeat(5)).refusal())
                .contains("'Hello world'")
                .doesNotContain("--baud");
        assertThat(record("a:19\na:19\na:1A\na:1B\na:1F\na:1C\n").refusal()).contains("hexadecimal");
    }

    @Test
    void anAgeOnEveryFrameNeedsItsReferencesNamed() throws IOException {
        String lines = "x:1,y:0,age:1\nx:2,y:10,age:1\nx:3,y:20,age:1\nx:4,y:30,age:1\n";
        assertThat(record(lines).refusal()).contains("--references");
        assertThat(log(lines, "--references", "y")).isEqualTo("x,y\n1,10\n2,20\n3,30\n4,\n");
    }

    @Test
    void theAppliedCommandGoesToTheRowBefore() throws IOException {
        assertThat(log("y:1,setpoint:9,u_applied:0\ny:2,setpoint:9,u_applied:5\n", "--command", "u"))
                .isEqualTo("y,u\n1,5\n2,\n");
    }

    @Test
    void eachOfSeveralAppliedCommandsGoesToTheRowBefore() throws IOException {
        assertThat(log(
                        "y:1,y_setpoint:9,u_applied:0,v_applied:0\ny:2,y_setpoint:9,u_applied:5,v_applied:6\n",
                        "--command",
                        "u,v"))
                .isEqualTo("y,u,v\n1,5,6\n2,,\n");
    }

    @Test
    void namesAndLabelsStayTextInASpreadsheet() throws IOException {
        assertThat(log("@SUM(A1):1,-x\"y:2,kind:+cmd\n".repeat(2)))
                .isEqualTo("'@SUM(A1),\"'-x\"\"y\",kind\n1,2,'+cmd\n1,2,'+cmd\n");
    }

    @Test
    void theSummaryNamesStuckAndMissingChannels() {
        StringBuilder lines = new StringBuilder("fine:0,dead:5,stuck:nan\n");
        for (int i = 1; i < 200; i++) {
            lines.append("fine:%d,dead:5,stuck:%d\n".formatted(i / 10, Math.min(i, 120)));
        }
        assertThat(record(lines.toString()).ok())
                .containsPattern("samples +200\n")
                .containsPattern("stuck +dead at 5 throughout, stuck at 120 for 80 values\n")
                .containsPattern("missing +stuck in 1\n");
    }

    @Test
    void aLogIsReplacedOnlyWhenAskedAndOnlyByAnother() throws IOException {
        Files.writeString(file(), "precious");
        assertThat(record("a:1\na:2\n").refusal()).contains("--force");
        assertThat(record("\u0001\u0002\n", "--force").refusal()).contains("no frames", "--baud");
        assertThat(file()).hasContent("precious");
        record("a:1\na:2\na:3\n", "--force", "--samples", 2).ok();
        assertThat(file()).hasContent("a\n1\n2\n");
    }

    @Test
    void stepsWithoutASafeValueWithinTheLimitsAreRefused() {
        assertThat(record("", "--limits", "u=0:1").refusal()).contains("--safe");
        assertThat(record("", "--limits", "u=0:1", "--safe", "u=2").refusal()).contains("outside the limits");
        assertThat(record("", "--limits", "u=0:1", "--safe", "v=0").refusal()).contains("u=VALUE");
    }
}
