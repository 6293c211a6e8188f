package org.elmrt.cli.common;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/**
 * While it is open, Ctrl-C, SIGTERM and SIGHUP ask the command to stop instead of ending the JVM. The command can then
 * finish its work and choose its exit status, which a shutdown hook cannot. Once jSerialComm is loaded, the process
 * ignores SIGHUP, and the JVM will not handle a signal that is ignored.
 */
public final class StopSignals implements AutoCloseable {
    private final Map<Signal, SignalHandler> usual = new LinkedHashMap<>();

    public StopSignals(Runnable stop) {
        this(stop, stop);
    }

    /** For a command that tells Ctrl-C from the signals that a shutdown or an upgrade sends too. */
    public StopSignals(Runnable stop, Runnable onCtrlC) {
        for (String name : List.of("INT", "TERM", "HUP")) {
            Signal signal = new Signal(name);
            usual.put(signal, Signal.handle(signal, received -> (name.equals("INT") ? onCtrlC : stop).run()));
        }
    }

    @Override
    public void close() {
        usual.forEach(Signal::handle);
    }
}
