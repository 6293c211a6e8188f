package org.elmrt.cli.models;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.elmrt.cli.common.LearningOptions;
import org.elmrt.cli.common.Outputs;
import org.elmrt.cli.common.ReportOption;
import org.elmrt.learn.LiveModel;
import org.elmrt.offline.data.Table;
import org.elmrt.store.ModelFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Each row's reference is learned once the model's label delay has passed.")
public final class ReplayCommand implements Callable<Integer> {
    @Mixin
    private ReplayOptions options;

    @Option(names = "--save", paramLabel = "MODEL", description = "Write the model as it stands after the last row.")
    private @Nullable Path save;

    @Mixin
    private Outputs outputs = new Outputs();

    @Mixin
    private ReportOption report;

    @Mixin
    private LearningOptions learning;

    @Override
    public Integer call() throws IOException {
        outputs.claim(save, Outputs.Kind.MODEL, options.files());
        report.claim(outputs, options.modelAndFiles());
        LiveModel model = learning.apply(options.open(), null);
        try (Table table = options.table(model.model())) {
            report.writeReplay(options.files(), table, options.lastRows(), model);
            options.print(model, table);
        }
        if (save != null) {
            ModelFile.write(save, model);
        }
        return 0;
    }
}
