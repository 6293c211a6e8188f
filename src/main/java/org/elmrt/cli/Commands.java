package org.elmrt.cli;

import java.util.List;
import org.elmrt.cli.live.DemoCommand;
import org.elmrt.cli.live.HilCommand;
import org.elmrt.cli.live.PortsCommand;
import org.elmrt.cli.live.RecordCommand;
import org.elmrt.cli.live.RunCommand;
import org.elmrt.cli.live.SimulateCommand;
import org.elmrt.cli.live.SoakCommand;
import org.elmrt.cli.live.TellCommand;
import org.elmrt.cli.live.TuneCommand;
import org.elmrt.cli.models.BenchCommand;
import org.elmrt.cli.models.DescribeCommand;
import org.elmrt.cli.models.ExportCommand;
import org.elmrt.cli.models.InspectCommand;
import org.elmrt.cli.models.PredictCommand;
import org.elmrt.cli.models.ReplayCommand;
import org.elmrt.cli.models.ReproduceCommand;
import org.elmrt.cli.models.TrainCommand;
import org.elmrt.model.BadInputException;

/** The table of commands. A command's class loads only when it runs, which keeps start-up short. */
final class Commands {
    record Entry(String name, String summary) {
        /** The picocli object that implements it. */
        Object create() {
            return switch (name) {
                case "demo" -> new DemoCommand();
                case "describe" -> new DescribeCommand();
                case "train" -> new TrainCommand();
                case "predict" -> new PredictCommand();
                case "replay" -> new ReplayCommand();
                case "inspect" -> new InspectCommand();
                case "run" -> new RunCommand();
                case "tell" -> new TellCommand();
                case "record" -> new RecordCommand();
                case "tune" -> new TuneCommand();
                case "ports" -> new PortsCommand();
                case "simulate" -> new SimulateCommand();
                case "hil" -> new HilCommand();
                case "export" -> new ExportCommand();
                case "bench" -> new BenchCommand();
                case "soak" -> new SoakCommand(Main.class);
                case "reproduce" -> new ReproduceCommand();
                default -> throw new IllegalStateException("no class implements the command " + name);
            };
        }
    }

    static final List<Entry> ALL = List.of(
            new Entry("demo", "See each main job done, without hardware."),
            new Entry("describe", "Show how a data file is understood."),
            new Entry("train", "Train a model from a log."),
            new Entry("predict", "Predict each row of a file, without learning."),
            new Entry("replay", "Feed a file through the device's step: predict, then learn."),
            new Entry("inspect", "Show what a model file holds."),
            new Entry("run", "Answer frames on a serial port, and learn from them."),
            new Entry("tell", "Freeze, resume, save, reload or reset a running loop."),
            new Entry("record", "Log a board's frames to a CSV file."),
            new Entry("tune", "Test a plant about a setpoint, and train a model to control it."),
            new Entry("ports", "List serial ports with their stable names."),
            new Entry("simulate", "Play a simulated board on a serial port."),
            new Entry("hil", "Run a test scenario against the loop and judge it."),
            new Entry("export", "Write a model as a C header or as JSON."),
            new Entry("bench", "Time a model's step on this computer."),
            new Entry("soak", "Run the loop for a long time under faults, and check its health."),
            new Entry("reproduce", "Rerun the tables of the two papers."));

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
