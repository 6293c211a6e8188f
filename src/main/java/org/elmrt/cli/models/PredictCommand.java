package org.elmrt.cli.models;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.elmrt.learn.LiveModel;
import org.elmrt.offline.data.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Where the targets run out, the model's own predictions fill its lags: a free run.")
public final class PredictCommand implements Callable<Integer> {
    @Mixin
    private ReplayOptions options;

    @Override
    public Integer call() throws IOException {
        LiveModel model = options.open();
        model.setLearning(false);
        try (Table table = options.table(model.model())) {
            options.print(model, table);
        }
        return 0;
    }
}
