package org.elmrt.offline.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.elmrt.offline.data.format.FileFormat;
import org.elmrt.offline.data.format.FormatDetector;
import org.elmrt.offline.data.format.Overrides;
import org.elmrt.offline.data.format.TagColumns;
import org.elmrt.offline.data.text.Source;

/**
 * One file, ready to be read as rows of columns.
 *
 * @param description how the file that the user gave is written
 * @param notes what was done to it on the way
 * @param periodSeconds the period on which its tags were put; 0 for a file that had columns already
 * @param sorted whether its rows were put in time order on the way
 */
record Input(
        Source source,
        FileFormat format,
        String description,
        List<String> notes,
        double periodSeconds,
        boolean sorted) {
    /** The caller closes the source. */
    static Input open(Path file, ReadOptions options) throws IOException {
        Source source = Source.open(file, options.encoding(), options.sheet());
        try {
            FileFormat format = FormatDetector.detect(source, options.format());
            String description = source.isMadeHere()
                    ? format.description().replace(format.splitter().description(), source.origin())
                    : format.description();
            TagColumns tags = format.tags();
            if (tags == null) {
                return new Input(source, format, description, List.of(), 0, false);
            }
            TaggedRows tagged = new TaggedRows(source, format, tags, options);
            source.close();
            source = Source.ofCsv(source.name(), "tags", tagged::write);
            return new Input(
                    source,
                    FormatDetector.detect(source, Overrides.ofOwnCsv()),
                    description,
                    tagged.notes(),
                    tagged.periodSeconds(),
                    true);
        } catch (IOException | RuntimeException e) {
            source.close();
            throw e;
        }
    }
}
