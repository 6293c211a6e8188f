package org.elmrt.offline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.elmrt.Tools;
import org.elmrt.api.Elm;
import org.elmrt.api.ElmController;
import org.elmrt.api.ElmDetector;
import org.elmrt.api.ElmForecaster;
import org.elmrt.api.ElmWindow;
import org.elmrt.channel.AutoFraming;
import org.elmrt.channel.StreamChannel;
import org.elmrt.cli.Cli;
import org.elmrt.link.MemoryLink;
import org.elmrt.loop.Pump;
import org.elmrt.loop.Watchdog;
import org.elmrt.modbus.MemoryBus;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.respond.ModelResponder;
import org.elmrt.store.ModelFile;
import org.elmrt.telemetry.AllocationMeter;
import org.elmrt.telemetry.Counter;
import org.elmrt.telemetry.Telemetry;
import org.elmrt.wire.Schema;
import org.elmrt.wire.binary.BinaryBoard;
import org.elmrt.wire.binary.BoardChannel;
import org.elmrt.wire.binary.Hello;

/**
 * A small and a large model of each kind through every interface, with no port. Times are the thread's processor time in the
 * best of several passes over the same frames, so Modbus counts the calls that sleep through its silences, but not the sleep.
 *
 * <pre>mvn -Pjmh -Dquick test-compile exec:exec -Djmh.main=org.elmrt.offline.bench.InterfaceBenchmark</pre>
 *
 * Add {@code -Djmh=WINDOW}, for example, to time one kind.
 */
public final class InterfaceBenchmark {
    private static final String ROW = "%-15s %15s %15s %15s %15s %9s %11s %11s%n";
    private static final int FRAMES = 16_384;
    private static final int POLLS = 100;
    private static final int LOG_VALUES = 1_000_000;
    private static final long PERIOD_MICROS = 1000;
    private static final long STEADY_NANOS = 600_000_000L;
    private static final long MOST_NANOS = 6 * STEADY_NANOS;
    private static final double[] NONE = {};

    private final ModelKind kind;
    private final Path model;
    private final Path log;
    private final int logRows;
    private final Schema schema;
    private final List<String> fields;
    private final double[][] frames;
    private long nowNanos;

    private InterfaceBenchmark(ModelKind kind, boolean large, Path folder) throws IOException {
        this.kind = kind;
        model = kind.train(folder, large);
        ModelKind.Recipe recipe = kind.recipe(large);
        logRows = Math.min(8 * FRAMES, LOG_VALUES / recipe.columns().size());
        double[][] rows = recipe.draw(logRows);
        log = recipe.write(folder.resolve("log.csv"), rows);
        ModelResponder responder = responder();
        schema = responder.schema();
        if (kind == ModelKind.CONTROL) {
            double[][] loop = MadeUpFrames.plausible(responder, FRAMES).rows();
            int[] sent = IntStream.range(0, loop[0].length)
                    .filter(field -> !Double.isNaN(loop[0][field]))
                    .toArray();
            fields = Arrays.stream(sent)
                    .mapToObj(field -> schema.fields().get(field).name())
                    .toList();
            frames = columns(loop, sent);
        } else {
            fields = recipe.columns();
            frames = Arrays.copyOf(rows, FRAMES);
        }
    }

    /** Each model gets a JVM of its own, in which the compiler sees one kind, as it does in service. */
    public static void main(String[] args) throws Exception {
        if (args.length == 3) {
            new InterfaceBenchmark(ModelKind.valueOf(args[0]), args[1].equals("large"), Path.of(args[2]))
                    .print(args[1]);
            return;
        }
        System.out.println(
                "A frame's ns, with its allocated bytes; and rows a second. A window's frame is one raw sample.");
        System.out.printf(ROW, "", "Java API", "text", "binary", "Modbus", "C", "predict", "replay");
        List<ModelKind> named = Stream.of(ModelKind.values())
                .filter(kind -> List.of(args).contains(kind.name()))
                .toList();
        for (ModelKind kind : named.isEmpty() ? List.of(ModelKind.values()) : named) {
            for (String size : List.of("small", "large")) {
                List<String> command = new ArrayList<>(List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString()));
                command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
                command.addAll(List.of(
                        "-cp",
                        System.getProperty("java.class.path"),
                        InterfaceBenchmark.class.getName(),
                        kind.name(),
                        size));
                command.add(Files.createTempDirectory(Path.of("target"), "interfaces")
                        .toString());
                Tools.run(command.toArray())
                        .lines()
                        .filter(line -> !line.contains("incubator"))
                        .forEach(System.out::println);
            }
        }
    }

    private void print(String size) throws IOException {
        System.out.printf(
                ROW,
                kind.name().toLowerCase(Locale.ROOT) + ", " + size,
                time(frames.length, api()),
                overLink(text()),
                overLink(binary()),
                kind == ModelKind.WINDOW ? "" : overModbus(),
                kind == ModelKind.CONTROL ? "" : inC(),
                rowsPerSecond("predict"),
                rowsPerSecond("replay"));
    }

    private ModelResponder responder() {
        return MadeUpFrames.responderOf(ModelFile.open(model));
    }

    private IntConsumer api() {
        int last = fields.size() - 1;
        double[][] inputs = columns(frames, IntStream.range(0, last).toArray());
        return switch (kind) {
            case ESTIMATE, CLASS -> {
                Elm elm = Elm.load(model);
                yield i -> {
                    elm.predict(inputs[i]);
                    elm.learn(frames[i][last]);
                };
            }
            case WINDOW -> {
                Elm elm = Elm.load(model);
                ElmWindow window = elm.window();
                yield i -> {
                    if (window.add(inputs[i])) {
                        elm.predict(window.features());
                        elm.learn(frames[i][last]);
                    }
                };
            }
            case ANOMALY -> {
                ElmDetector detector = ElmDetector.load(model);
                yield i -> detector.judge(frames[i]);
            }
            case FORECAST -> {
                ElmForecaster forecaster = ElmForecaster.load(model);
                yield i -> forecaster.forecast(frames[i]);
            }
            case CONTROL -> {
                ElmController controller = ElmController.load(model, ((ClosedLoop) responder()).settings());
                double[][] readings = named(schema.estimates()::contains);
                double[][] setpoints = named(name -> name.endsWith(ClosedLoop.SETPOINT));
                double[][] applied = named(name -> name.endsWith(Schema.APPLIED));
                double[] commands = new double[schema.commands().size()];
                yield i -> {
                    controller.applied(applied[i]);
                    controller.step(readings[i], setpoints[i], NONE, commands);
                };
            }
        };
    }

    /** With the digits of a board's floats. */
    private byte[][] text() {
        return Arrays.stream(frames)
                .map(frame -> IntStream.range(0, frame.length)
                        .mapToObj(i -> fields.get(i) + ":" + ModelKind.Recipe.spell(frame[i]))
                        .collect(Collectors.joining(",", "", "\r\n"))
                        .getBytes(UTF_8))
                .toArray(byte[][]::new);
    }

    /** The board boots anew in each pass. */
    private byte[][] binary() {
        BinaryBoard board = new BinaryBoard(new Hello(
                PERIOD_MICROS,
                Stream.concat(
                                fields.stream().map(name -> new BoardChannel(name, BoardChannel.Role.INPUT)),
                                (schema.commands().isEmpty() ? schema.estimates() : schema.commands())
                                        .stream().map(name -> new BoardChannel(name, BoardChannel.Role.OUTPUT)))
                        .toList()));
        return IntStream.range(0, frames.length)
                .mapToObj(i -> {
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    bytes.writeBytes(board.pendingHello());
                    bytes.writeBytes(board.sample(i * PERIOD_MICROS, 0, frames[i]));
                    return bytes.toByteArray();
                })
                .toArray(byte[][]::new);
    }

    private String overLink(byte[][] messages) {
        ModelResponder responder = responder();
        MemoryLink host = new MemoryLink();
        Pump pump = new Pump(
                responder,
                new StreamChannel(host, new AutoFraming(responder.schema(), List.of())),
                new Watchdog(),
                () -> nowNanos);
        byte[] reply = new byte[4096];
        return checked(pump, time(messages.length, i -> {
            nowNanos += 1000 * PERIOD_MICROS;
            host.peer().write(messages[i], 0, messages[i].length);
            pump.drain();
            host.peer().read(reply, 0, reply.length);
        }));
    }

    private String overModbus() {
        ModelResponder responder = responder();
        MemoryBus bus = new MemoryBus(frames);
        Pump pump = new Pump(responder, bus.channel(responder.schema(), fields), new Watchdog(), () -> nowNanos);
        return checked(pump, time(POLLS, i -> {
            nowNanos += 1000 * PERIOD_MICROS;
            for (int polls = bus.polls(); bus.polls() == polls; ) {
                pump.drain();
            }
        }));
    }

    /** A frame that was refused would be timed as a quick one. */
    private String checked(Pump pump, String figure) {
        Telemetry seen = new Telemetry(schema);
        pump.snapshot(seen);
        long refused = Stream.of(Counter.BAD, Counter.MISMATCHED, Counter.DUPLICATES, Counter.CORRUPT, Counter.TIMEOUTS)
                .mapToLong(seen::count)
                .sum();
        if (refused > 0 || seen.count(Counter.REPLIES) == 0) {
            throw new IllegalStateException(
                    refused + " frames were refused, and " + seen.count(Counter.REPLIES) + " answered");
        }
        return figure;
    }

    private String inC() {
        Path program = model.resolveSibling("step");
        Cli.run("export", model, "-o", model.resolveSibling("model.h")).ok();
        Tools.run(
                "gcc",
                "-O3",
                "-march=native",
                "-I" + model.getParent(),
                "src/jmh/c/exported_step.c",
                "-o",
                program,
                "-lm");
        return "%,.0f".formatted(Double.parseDouble(Tools.run(program, log).strip()));
    }

    /** The second run in this JVM, by the clock on the wall. */
    private String rowsPerSecond(String command) {
        Cli.run(command, model, log).ok();
        long start = System.nanoTime();
        Cli.run(command, model, log).ok();
        return "%,.0f".formatted(1e9 * logRows / (System.nanoTime() - start));
    }

    /** Passes go on while they get faster or allocate, since the compiler is then still at work. */
    private static String time(int steps, IntConsumer step) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long nanos = Long.MAX_VALUE;
        long bytes = Long.MAX_VALUE;
        long start = System.nanoTime();
        for (long steadySince = start; System.nanoTime() < Math.min(steadySince + STEADY_NANOS, start + MOST_NANOS); ) {
            long allocated = AllocationMeter.ofThisThread();
            long used = threads.getCurrentThreadCpuTime();
            for (int i = 0; i < steps; i++) {
                step.accept(i);
            }
            long took = threads.getCurrentThreadCpuTime() - used;
            bytes = Math.min(bytes, AllocationMeter.ofThisThread() - allocated);
            steadySince = bytes > 0 || took < 0.9 * nanos ? System.nanoTime() : steadySince;
            nanos = Math.min(nanos, took);
        }
        return "%,.0f (%.1f)".formatted((double) nanos / steps, (double) bytes / steps);
    }

    private double[][] named(Predicate<String> wanted) {
        return columns(
                frames,
                IntStream.range(0, fields.size())
                        .filter(i -> wanted.test(fields.get(i)))
                        .toArray());
    }

    private static double[][] columns(double[][] rows, int[] wanted) {
        return Arrays.stream(rows)
                .map(row -> Arrays.stream(wanted).mapToDouble(i -> row[i]).toArray())
                .toArray(double[][]::new);
    }
}
