package org.elmrt.charts;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Reads the files that a page needs for its charts: uPlot, in pom.xml's version, and our own layer over it. */
public final class Assets {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    private Assets() {}

    public static String script() throws IOException {
        return "/* uPlot: " + read(Assets.class, UPLOT + "LICENSE") + "*/\n"
                + read(Assets.class, UPLOT + "dist/uPlot.iife.min.js") + "\n" + read(Assets.class, "charts.js");
    }

    public static String styles() throws IOException {
        return read(Assets.class, UPLOT + "dist/uPlot.min.css") + read(Assets.class, "charts.css");
    }

    /** A text resource in the package of {@code owner}. */
    public static String read(Class<?> owner, String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
