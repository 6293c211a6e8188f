package org.elmrt.offline.reproduce;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The public data that some tables need. None of it comes with the program. */
enum PublicFile {
    LOAD("load/train.csv", "hourly ISO New England load from 2004 on, assembled by A. Deoras (MathWorks, 2010)"),
    CANCER("breast-cancer-wisconsin.data", "Breast Cancer Wisconsin (Original), W. H. Wolberg, UCI repository"),
    AUTO_MPG("auto-mpg.data", "Auto MPG, StatLib, UCI repository"),
    ABALONE("abalone.csv", "Abalone, W. Nash et al., UCI repository"),
    SEGMENT("segment1.dat", "Statlog Image Segmentation, University of Massachusetts Vision Group, UCI repository");

    private static final int DEEPEST = 4;

    private final String ending;
    private final String source;

    PublicFile(String ending, String source) {
        this.ending = ending;
        this.source = source;
    }

    String describe() {
        return ending + ": " + source;
    }

    /** The file, in this folder or a few levels below it. */
    Optional<Path> findIn(Path folder) throws IOException {
        try (Stream<Path> found = Files.find(
                folder.toAbsolutePath(),
                DEEPEST,
                (path, attributes) ->
                        attributes.isRegularFile() && path.normalize().endsWith(ending),
                FileVisitOption.FOLLOW_LINKS)) {
            return found.sorted().findFirst();
        }
    }
}
