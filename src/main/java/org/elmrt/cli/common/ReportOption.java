package org.elmrt.cli.common;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.detect.Detector;
import org.elmrt.forecast.Forecaster;
import org.elmrt.learn.Estimator;
import org.elmrt.learn.LiveModel;
import org.elmrt.offline.data.Table;
import org.elmrt.offline.forecast.ForecastSummary;
import org.elmrt.offline.forecast.ForecastTrainer;
import org.elmrt.offline.replay.AlarmCount;
import org.elmrt.offline.report.AnomalyReport;
import org.elmrt.offline.report.ForecastReport;
import org.elmrt.offline.report.Page;
import org.elmrt.offline.report.ReplayReport;
import org.elmrt.offline.report.TrainingReport;
import org.elmrt.offline.train.HeldOut;
import org.elmrt.offline.train.Trained;
import org.elmrt.offline.train.anomaly.DetectorSummary;
import org.elmrt.offline.train.anomaly.DetectorTrainer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --report}. Without the option, every method does nothing. */
public final class ReportOption {
    private static final String TRAINING = "Training report";
    private static final String REPLAY = "Replay report";

    @Option(names = "--report", paramLabel = "FILE.html", description = "Write a page of charts that opens offline.")
    private @Nullable Path file;

    public void claim(Outputs outputs, List<Path> inputs) throws IOException {
        outputs.claim(file, Outputs.Kind.REPORT, inputs);
    }

    public void writeTraining(List<Path> data, Table table, Trained trained, HeldOut heldOut, List<String> summary)
            throws IOException {
        write(() -> new TrainingReport(table, trained, heldOut).page(TRAINING, names(data), summary));
    }

    public void writeTraining(List<Path> data, Table table, ForecastTrainer.Result result, ForecastSummary summary)
            throws IOException {
        write(() -> new ForecastReport(result.unseen(), table, result.from())
                .page(
                        TRAINING,
                        names(data),
                        Stream.concat(summary.lines().stream(), summary.warnings().stream())
                                .toList()));
    }

    /** Replays the table on a copy of the model, which stays as it is. A table of windows has {@code lastRows}. */
    public void writeReplay(List<Path> data, Table table, @Nullable List<Long> lastRows, LiveModel start)
            throws IOException {
        write(() -> {
            if (start instanceof Forecaster forecaster) {
                ForecastReport report = new ForecastReport(forecaster, table, 0);
                return report.page(REPLAY, names(data), report.summary());
            }
            if (start instanceof Detector detector) {
                AlarmCount alarms = new AlarmCount(detector, table, lastRows);
                AnomalyReport report = AnomalyReport.ofReplay(detector, table, alarms);
                return report.page(REPLAY, names(data), "as the device would judge them", List.of(alarms.summary()));
            }
            return new ReplayReport((Estimator) start, table).page(REPLAY, names(data));
        });
    }

    public void writeTraining(List<Path> data, Table table, DetectorTrainer.Result result, List<String> window)
            throws IOException {
        List<String> summary = Stream.of(result.notes(), window, DetectorSummary.lines(result))
                .flatMap(List::stream)
                .toList();
        write(() -> AnomalyReport.ofTraining(result, table)
                .page(TRAINING, names(data), "each judged while held out", summary));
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
