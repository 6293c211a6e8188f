package org.elmrt.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.elmrt.control.Profile;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Signals;
import org.elmrt.model.Tap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A slash stands for the end of a line. */
class ProfileFileTest {
    @TempDir
    Path folder;

    private Profile read(String text, double period) throws IOException {
        List<Channel> outputs = List.of(Channel.numeric("y", 0, 1, -1, 1), Channel.numeric("wall", 0, 1, -1, 1));
        Signals signals = new Signals(
                List.of(Channel.numeric("u", 0, 1, -1, 1)), outputs, List.of(new Tap(0, 1)), 1, List.of(0), period);
        return ProfileFile.read(Files.writeString(folder.resolve("profile.csv"), text.replace('/', '\n')), signals);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time,setpoint/0,20/120,80/180,80/",
                "t,y_setpoint/0,20/120,80/180,80",
                "Time (s);Setpoint (°C)/10;20,0/130;80,0/190;80,0/;/",
                "minutes,setpoint/0,20/2,80/3,80/",
                "time_ms,setpoint,phase/0,20,heat/120000,80,soak/180000,80,end/",
                "time,setpoint/00:00:00,20/00:02:00,80/00:03:00,80//",
                "setpoint,sample/20,0/80,60/80,90/",
                "# bread/time,setpoint/0,20/# rise/120,80/180,80/"
            })
    void oneProfileInManyLayouts(String text) throws IOException {
        Profile profile = read(text, 2);
        assertThat(profile.samples()).containsExactly(0, 60, 90);
        assertThat(profile.setpoints().values()).containsExactly(new double[] {20, 80, 80});
    }

    @Test
    void withoutATimeEachRowIsASample() throws IOException {
        Profile profile = read("setpoint,wall_setpoint/1,5/2,6/", 0);
        assertThat(profile.samples()).containsExactly(0, 1);
        assertThat(profile.setpoints().get("wall")).containsExactly(5, 6);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        time,setpoint/0,20/60,/120,80/          | 2 | gap: row 2
        time,setpoint/0,20/,50/120,80/          | 2 | gap: row 2
        time,setpoint/0,20/60/120,80/           | 2 | gap
        time,setpoint/0,20/60,5o/120,80/        | 2 | gap
        time,setpoint/0,20/60,50/120            | 2 | gap
        setpoint/20/nan/30/                     | 2 | gap: row 2
        setpoint/20/21/hot/23/24/25/            | 2 | gap
        time,setpoint/00:00,20/01:30,50/        | 2 | hours or minutes
        time,setpoint/0,20/120,50/60,80/        | 2 | goes back
        time,setpoint/0,20/60,80/               | 0 | no sample period
        time,setpont/0,20/60,80/                | 2 | 'setpont' is neither
        0,20/60,80/                             | 2 | '0' is neither
        """)
    void aFlawIsRefusedWithItsCause(String text, double period, String why) {
        assertThatThrownBy(() -> read(text, period))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("profile.csv")
                .hasMessageContaining(why);
    }
}
