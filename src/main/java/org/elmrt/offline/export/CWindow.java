package org.elmrt.offline.export;

import java.util.List;
import java.util.stream.IntStream;
import org.elmrt.model.MissingNumbers;
import org.elmrt.window.Window;

/** The part of a C header that turns raw samples into the model's inputs. It follows the rest. */
record CWindow(Window window, COptions options) {
    String text() {
        CText c = new CText(options.doubles());
        CTemplate template = new CTemplate(options.name());
        template.set("channels", window.sources().size());
        template.set("channelNames", CText.strings(window.names()));
        template.set("window", window.length());
        template.set("hop", window.hop());
        template.set("samplePeriod", window.periodSeconds());
        template.set("bins", bins());
        template.set("bands", window.centers().size());
        template.set(
                "sources",
                CText.table(window.sources().stream()
                        .map(source -> CText.group(List.of(c.real(source.deviation()), source.hasLevel() ? 1 : 0)))
                        .toList()));
        template.set("centers", CText.table(window.centers()));
        template.set(
                "taper",
                c.nonEmpty(IntStream.range(0, halfTaper())
                        .mapToDouble(window::taper)
                        .toArray()));
        template.set(
                "sines",
                c.nonEmpty(IntStream.rangeClosed(0, bins())
                        .mapToDouble(n -> Math.sin(Math.PI * n / (2 * bins())))
                        .toArray()));
        template.set("sampleCodeCount", codes().length);
        template.set("sampleCodes", new CText(false).nonEmpty(codes()));
        template.set("floor", c.real(Window.FLOOR));
        template.set("powerScale", c.real(window.powerScale()));
        return template.fill(List.of("window.h"));
    }

    String footprint() {
        long real = options.doubles() ? Double.BYTES : Float.BYTES;
        long samples = (long) Float.BYTES * window.sources().size() * window.length();
        long ram = (samples + real - 1) / real * real + real * (2L * bins() + 1);
        long flash = real * (halfTaper() + bins() + 1L + 2L * window.sources().size())
                + 4L * (window.centers().size() + codes().length);
        return "The window: " + ram + " more bytes of RAM, and " + flash + " of flash";
    }

    private int bins() {
        return Window.bins(window.length());
    }

    private int halfTaper() {
        return (window.length() + 1) / 2;
    }

    private double[] codes() {
        return new MissingNumbers(window.missing()).codes();
    }
}
