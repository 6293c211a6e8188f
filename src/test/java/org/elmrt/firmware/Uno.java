package org.elmrt.firmware;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.elmrt.Tools;

/** A sketch running in simavr. The board's time moves only in {@link #run}, so a busy computer changes nothing. */
public final class Uno implements AutoCloseable {
    private static final String PACKAGES = "gcc simavr libsimavr-dev libelf-dev";
    private static Path simulator;

    private final Process process;
    private final PrintWriter commands;
    private final BufferedReader reports;
    private int duty;
    private int secondDuty;
    private long markedCycles;

    public Uno(Sketch sketch) throws IOException {
        process = new ProcessBuilder(simulator().toString(), sketch.elf().toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        commands = new PrintWriter(process.outputWriter(), true);
        reports = process.inputReader();
    }

    private static synchronized Path simulator() throws IOException {
        if (simulator == null) {
            Tools.requireFile("/usr/include/simavr/sim_avr.h", PACKAGES);
            Path program = Files.createDirectories(Sketch.BUILD).resolve("uno");
            Tools.run(
                    List.of(Tools.require("gcc", PACKAGES), "-O2", "-Wall", "-Wextra", "-Werror", "-o", program),
                    List.of(Sketch.LIBRARY.resolve("extras/test/uno.c"), "-lsimavr", "-lelf"));
            simulator = program;
        }
        return simulator;
    }

    /** Runs for this much of the board's time, and returns what it wrote to its serial port meanwhile. */
    public byte[] run(int millis) throws IOException {
        commands.println("run " + millis * 1000L);
        for (String line; (line = reports.readLine()) != null; ) {
            String[] fields = line.split(" ");
            if (fields[0].equals("=") && fields.length == 5) {
                duty = Integer.parseInt(fields[2]);
                secondDuty = Integer.parseInt(fields[3]);
                markedCycles = Long.parseLong(fields[4]);
                return HexFormat.of().parseHex(fields[1].substring(1));
            }
        }
        throw new AssertionError("the firmware crashed or halted");
    }

    /** Queues bytes for the board's serial port; they arrive at its baud rate. */
    public void send(byte[] bytes) {
        commands.println("send " + HexFormat.of().formatHex(bytes));
    }

    /** Sets the voltage at which {@code analogRead} of A0 to A5 returns this reading. */
    public void analog(int pin, long reading) {
        commands.println("analog " + pin + " " + (long) Math.ceil(reading * 5000 / 1023.0));
    }

    /** Drives one of the pins 2 to 7. */
    public void digital(int pin, boolean high) {
        commands.println("digital " + pin + " " + (high ? 1 : 0));
    }

    public void reset() {
        commands.println("reset");
    }

    /** What {@code analogWrite} has put on pin 9, from 0 to 255. */
    public int duty() {
        return duty;
    }

    /** The same for pin 10. */
    public int secondDuty() {
        return secondDuty;
    }

    /** The clock cycles for which pin 13 has been high, summed over its finished pulses: a stopwatch for sketches. */
    public long markedCycles() {
        return markedCycles;
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
