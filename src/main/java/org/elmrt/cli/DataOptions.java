package org.elmrt.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.elmrt.offline.data.ReadOptions;
import picocli.CommandLine.Option;

/** The options of every command that reads a data file. */
final class DataOptions {
    @Option(names = "--missing", paramLabel = "TEXT", description = "One more spelling of \"no value\", such as -200.")
    private List<String> missing = new ArrayList<>();

    ReadOptions options() {
        return new ReadOptions(missing, null, null, null, Set.of());
    }
}
