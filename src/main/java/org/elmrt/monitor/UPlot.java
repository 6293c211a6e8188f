package org.elmrt.monitor;

/** The resources of the chart library, which the live page and the reports share. The version is pom.xml's. */
public final class UPlot {
    private static final String WEBJAR = "/META-INF/resources/webjars/uplot/1.6.30/";

    public static final String SCRIPT = WEBJAR + "dist/uPlot.iife.min.js";
    public static final String STYLES = WEBJAR + "dist/uPlot.min.css";
    public static final String LICENCE = WEBJAR + "LICENSE";

    private UPlot() {}
}
