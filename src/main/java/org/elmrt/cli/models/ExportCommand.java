package org.elmrt.cli.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.elmrt.cli.common.LearningOptions;
import org.elmrt.cli.common.Outputs;
import org.elmrt.detect.Detector;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.model.BadInputException;
import org.elmrt.offline.export.CDetector;
import org.elmrt.offline.export.CForecast;
import org.elmrt.offline.export.CHeader;
import org.elmrt.offline.export.COptions;
import org.elmrt.offline.export.JsonExport;
import org.elmrt.store.AtomicFile;
import org.elmrt.store.ModelFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "The header predicts and goes on learning on a microcontroller, with no JVM and no heap.")
public final class ExportCommand implements Callable<Integer> {
    enum Format {
        C,
        JSON
    }

    @Parameters(paramLabel = "MODEL", description = "A model or a checkpoint.")
    private Path model;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "c or json. Default: json for -o FILE.json, else c.")
    private @Nullable Format format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: standard output.")
    private @Nullable Path output;

    @Option(names = "--predict-only", description = "Leave out learning, which takes most of the memory and time.")
    private boolean predictOnly;

    @Option(names = "--name", paramLabel = "NAME", description = "C: the prefix of every identifier. Default: model.")
    private String name = "model";

    @Option(names = "--double", description = "C: compute in double instead of float. Not for AVR.")
    private boolean doubles;

    @Option(
            names = "--max-age",
            paramLabel = "N",
            description = "C: the greatest age of a late reference; each costs a row of RAM."
                    + " Default: the label delay on AVR; elsewhere twice that, and at least 64.")
    private @Nullable Integer maxAge;

    @Mixin
    private Outputs outputs = new Outputs();

    @Option(
            names = "--spare-labels",
            paramLabel = "N",
            description = "C: how many new labels a class can learn. Default: 2, or none with one memory.")
    private @Nullable Integer spareLabels;

    @Mixin
    private LearningOptions learning;

    @Override
    public Integer call() throws IOException {
        boolean json = format == Format.JSON
                || (format == null && String.valueOf(output).endsWith(".json"));
        outputs.claim(output, json ? Outputs.Kind.JSON_EXPORT : Outputs.Kind.C_EXPORT, List.of(model));
        LiveModel live = learning.apply(ModelFile.open(model), null);
        if (json) {
            if (doubles || maxAge != null || spareLabels != null) {
                throw new BadInputException("--double, --max-age and --spare-labels go with --format c");
            }
            write(JsonExport.text(live, !predictOnly));
        } else if (live instanceof Detector detector) {
            CDetector header = new CDetector(detector, cOptions());
            write(header.text());
            header.footprint().forEach(System.err::println);
        } else if (live instanceof Forecaster forecaster) {
            CForecast header = new CForecast(forecaster, cOptions());
            write(header.text());
            System.err.println(header.footprint());
        } else {
            CHeader header = new CHeader((Estimator) live, cOptions());
            write(header.text());
            header.footprint().forEach(System.err::println);
            header.notes().forEach(System.err::println);
        }
        return 0;
    }

    private COptions cOptions() {
        return new COptions(name, !predictOnly, doubles, spareLabels, maxAge);
    }

    private void write(String text) throws IOException {
        if (output != null) {
            AtomicFile.write(output, UTF_8.encode(text));
        } else {
            System.out.writeBytes(text.getBytes(UTF_8));
        }
    }
}
