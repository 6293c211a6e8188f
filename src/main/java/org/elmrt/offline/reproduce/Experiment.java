package org.elmrt.offline.reproduce;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables that can be rerun. */
public enum Experiment {
    YE1("Ye, table 1: the time-varying perceptron"),
    YE2("Ye, table 2: growing to a training error"),
    YE3("Ye, table 3: electricity load, batch and online", PublicFile.LOAD),
    JOINT("Ye's open problem: growing nodes and bases together"),
    PAN("Pan, tables 1 and 2: accuracy", PublicFile.CANCER),
    TIMING("Pan, tables 3 and 4: running time", PublicFile.CANCER),
    LIANG("Liang et al.: OS-ELM", PublicFile.AUTO_MPG, PublicFile.ABALONE, PublicFile.SEGMENT);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<PublicFile> needs;

    Experiment(String title, PublicFile... needs) {
        this.title = title;
        this.needs = List.of(needs);
    }

    public String title() {
        return title;
    }

    /** The table and its notes as Markdown, or else which files it lacks in the folder {@code data}. */
    public String run(@Nullable Path data, int seeds) throws IOException {
        List<Path> files = new ArrayList<>();
        StringBuilder lacking = new StringBuilder();
        for (PublicFile file : needs) {
            Optional<Path> found = data == null ? Optional.empty() : file.findIn(data);
            found.ifPresentOrElse(files::add, () -> lacking.append("- " + file.describe() + "\n"));
        }
        if (!lacking.isEmpty()) {
            return "Skipped. It needs, in or below the folder given by --data:\n" + lacking;
        }
        return switch (this) {
            case YE1 -> PerceptronTable.run(seeds);
            case YE2 -> GrowthTable.run(seeds);
            case YE3 -> LoadTable.run(files.get(0), seeds);
            case JOINT -> JointTable.run(seeds);
            case PAN -> CancerTables.accuracy(files.get(0), seeds);
            case TIMING -> CancerTables.timing(files.get(0));
            case LIANG -> LiangTable.run(files.get(0), files.get(1), files.get(2), seeds);
        };
    }
}
