package org.elmrt.cli.common;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.elmrt.learn.Estimator;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.report.Page;
import org.elmrt.offline.report.ReplayReport;
import org.elmrt.offline.report.TrainingReport;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.Trained;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --report}. Without the option, every method does nothing. */
public final class ReportOption {
    @Option(names = "--report", paramLabel = "FILE.html", description = "Write a page of charts that opens offline.")
    private @Nullable Path file;

    public void claim(Outputs outputs, List<Path> inputs) throws IOException {
        outputs.claim(file, Outputs.Kind.REPORT, inputs);
    }

    public void writeTraining(List<Path> data, Table table, Trained trained, HeldOut heldOut, List<String> summary)
            throws IOException {
        write(() -> new TrainingReport(table, trained, heldOut).page(names(data), summary));
    }

    public void writeReplay(List<Path> data, Table table, Estimator start) throws IOException {
        write(() -> new ReplayReport(start, table).page(names(data)));
    }

    public void write(Supplier<Page> page) throws IOException {
        if (file != null) {
            page.get().write(file);
        }
    }

    private static String names(List<Path> files) {
        return files.stream().map(path -> String.valueOf(path.getFileName())).collect(Collectors.joining(", "));
    }
}
