package org.elmrt.cli.live;

import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elmrt.channel.AveragingChannel;
import org.elmrt.channel.FrameChannel;
import org.elmrt.model.BadInputException;
import org.elmrt.model.Channel;
import org.elmrt.model.Limits;
import org.elmrt.model.Signature;
import org.elmrt.store.ModelFile;
import org.elmrt.wire.Schema;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which {@code run} serves a board that is faster than its model. */
final class AverageOptions {
    @Option(names = "--average", description = "Average faster frames down to the model's sample period.")
    private boolean byTime;

    @Option(names = "--average-frames", paramLabel = "N", description = "The same by count: N frames make one sample.")
    private @Nullable Integer frames;

    FrameChannel around(FrameChannel board, Schema schema, Path modelFile) {
        if (!byTime && frames == null) {
            return board;
        }
        if (frames != null) {
            Limits.require("--average-frames", frames, 1, Integer.MAX_VALUE);
        } else if (schema.periodSeconds() == 0 || board.isLossless()) {
            throw new BadInputException("--average needs a serial port and a model with a sample period;"
                    + " otherwise say with --average-frames how many frames make a sample");
        }
        Signature model = ModelFile.open(modelFile).model();
        Set<String> classes = Stream.concat(model.inputs().stream(), model.targets().stream())
                .filter(Channel::isCategorical)
                .map(Channel::name)
                .collect(Collectors.toSet());
        return new AveragingChannel(board, schema, frames == null ? 0 : frames, classes, System::nanoTime);
    }
}
