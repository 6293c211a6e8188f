package org.elmrt.offline.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.elmrt.Tools;

/** Headless Chromium, with a new profile in the given scratch folder and no traffic of its own. */
public final class Browser {
    private Browser() {}

    /**
     * The page as HTML after its scripts have had two seconds of virtual time. The browser's log comes with it, so an
     * error in a script shows as "Uncaught".
     */
    public static String dom(URI page, Path scratch) {
        return run(page, scratch, "--dump-dom");
    }

    /** As {@link #dom}, and saves a picture of a window of this size in pixels. */
    public static String screenshot(URI page, Path scratch, Path png, int width, int height) {
        return run(page, scratch, "--dump-dom", "--screenshot=" + png, "--window-size=" + width + "," + height);
    }

    private static String run(URI page, Path scratch, String... task) {
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--hide-scrollbars",
                "--enable-logging=stderr",
                "--virtual-time-budget=2000"));
        if (System.getProperty("user.name").equals("root")) {
            // Chromium refuses to start its sandbox as root.
            flags.add("--no-sandbox");
        }
        try {
            flags.add("--user-data-dir=" + Files.createTempDirectory(scratch, "profile"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Tools.run(Tools.require("chromium", "chromium"), flags, List.of(task), page);
    }
}
