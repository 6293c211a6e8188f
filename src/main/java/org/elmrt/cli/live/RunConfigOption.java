package org.elmrt.cli.live;

import java.nio.file.Path;
import org.elmrt.cli.common.LinkOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --config}, for the commands that borrow the link's settings from a file of {@code run}. */
final class RunConfigOption {
    @Option(
            names = "--config",
            paramLabel = "FILE.toml",
            description = "Take the port's settings and a Modbus map from a config file of 'elmrt run'.")
    private @Nullable Path file;

    void applyTo(LinkOptions link) {
        link.configureFrom(file, new RunCommand());
    }

    /** The option as another command would take it, after a space; empty if it was not given. */
    String repeated() {
        return file == null ? "" : " --config " + file;
    }
}
