package org.elmrt.cli;

import java.util.List;
import org.elmrt.model.BadInputException;

/** The table of commands. A command's class loads only when it runs, which keeps start-up short. */
final class Commands {
    /** The command {@code name}, implemented by the picocli class {@code NameCommand} in this package. */
    record Entry(String name, String summary, boolean computes) {
        Object create() {
            if (computes) {
                VectorModule.load();
            }
            String type = "org.elmrt.cli." + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Command";
            try {
                return Class.forName(type).getDeclaredConstructor().newInstance();
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot load " + type, e);
            }
        }
    }

    static final List<Entry> ALL = List.of(
            new Entry("demo", "Watch a model learn a drifting sensor and control a plant, without hardware.", true),
            new Entry("describe", "Show how a data file is understood.", false),
            new Entry("train", "Train a model from a log.", true),
            new Entry("predict", "Predict each row of a file, without learning.", true),
            new Entry("replay", "Feed a file through the device's step: predict, then learn.", true),
            new Entry("inspect", "Show what a model file holds.", false),
            new Entry("run", "Answer frames on a serial port, and learn from them.", true),
            new Entry("tell", "Freeze, resume, save, reload or reset a running loop.", false),
            new Entry("record", "Log a board's frames to a CSV file.", false),
            new Entry("ports", "List serial ports with their stable names.", false),
            new Entry("simulate", "Play a simulated board on a serial port.", false),
            new Entry("hil", "Run a test scenario against the loop and judge it.", true),
            new Entry("export", "Write a model as a C header or as JSON.", false),
            new Entry("bench", "Time one learning step on this computer.", true),
            new Entry("soak", "Run the loop for a long time under faults, and check its health.", true),
            new Entry("reproduce", "Rerun the tables of the two papers.", true));

    private Commands() {}

    static Entry named(String name) {
        for (Entry command : ALL) {
            if (command.name().equals(name)) {
                return command;
            }
        }
        throw new BadInputException("there is no command '" + name + "'; 'elmrt --help' lists them");
    }

    static String overview() {
        StringBuilder text = new StringBuilder("Usage: elmrt COMMAND [OPTIONS]\n\n");
        for (Entry command : ALL) {
            text.append("  ").append(command.name());
            text.append(" ".repeat(11 - command.name().length()));
            text.append(command.summary()).append('\n');
        }
        return text.append("\n'elmrt COMMAND --help' gives a command's options.\n")
                .toString();
    }
}
