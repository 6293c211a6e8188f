package org.elmrt.cli.common;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.elmrt.channel.AutoFraming;
import org.elmrt.model.BadInputException;
import org.elmrt.wire.Framing;
import org.elmrt.wire.Schema;
import picocli.CommandLine.Option;

/** {@code --columns}, for the commands that know which channels they need. */
public final class ColumnsOption {
    @Option(
            names = "--columns",
            split = ",",
            paramLabel = "COL",
            description = "The order of bare values, for a board that sends no names and no header.")
    private List<String> columns = new ArrayList<>();

    public Framing framing(Schema schema) {
        List<String> names = columns.stream().map(String::strip).toList();
        if (!names.isEmpty() && !names.containsAll(schema.required())) {
            throw new BadInputException("--columns names " + String.join(", ", names) + ", but the model needs "
                    + String.join(", ", schema.required()));
        }
        List<String> used =
                names.stream().filter(name -> schema.indexOf(name) >= 0).toList();
        if (new HashSet<>(used).size() < used.size()) {
            throw new BadInputException("--columns names a channel twice");
        }
        return new AutoFraming(schema, names);
    }
}
