package org.elmrt.cli.live;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.elmrt.cli.common.StopSignals;
import org.elmrt.link.Driver;
import org.elmrt.model.BadInputException;
import org.elmrt.soak.Findings;
import org.elmrt.soak.LinkSoak;
import org.elmrt.soak.MemorySoak;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "It exits 1 if a check fails. The part over a pseudo-terminal needs Linux and socat.")
@SuppressWarnings("NullAway.Init")
public final class SoakCommand implements Callable<Integer> {
    private static final long FEWEST_FRAMES = 100_000;

    @Parameters(
            paramLabel = "MODEL",
            description =
                    "The model to soak with made-up frames. It is not changed. One with commands controls itself as the plant.")
    private Path model;

    @Option(names = "--frames", paramLabel = "N", description = "In this process (default: 100000000); 0 for none.")
    private long frames = 100_000_000;

    @Option(names = "--seconds", paramLabel = "S", description = "Over a pseudo-terminal (default: 600); 0 for none.")
    private double seconds = 600;

    @Option(names = "--rate", paramLabel = "HZ", description = "Frames a second over it (default: 1000).")
    private double rateHz = 1000;

    @Option(names = "--driver", paramLabel = "NAME", description = "The serial library: jserialcomm or jssc.")
    private Driver driver = Driver.preferred();

    private final Class<?> mainClass;

    /** {@code mainClass} starts elmrt in the second JVM. */
    public SoakCommand(Class<?> mainClass) {
        this.mainClass = mainClass;
    }

    @Override
    @SuppressWarnings("try") // The signal handlers only need to be open.
    public Integer call() throws IOException, InterruptedException {
        if (frames != 0 && frames < FEWEST_FRAMES) {
            throw new BadInputException("--frames must be 0 or at least " + FEWEST_FRAMES + ", not " + frames);
        }
        if (!(seconds > 0 || (seconds == 0 && frames > 0))) {
            throw new BadInputException("--seconds must be positive, or 0 with some --frames, not " + seconds);
        }
        if (!(rateHz >= 1 && rateHz <= 100_000)) {
            throw new BadInputException("--rate must be from 1 to 100000, not " + rateHz);
        }
        Findings findings = new Findings(System.out);
        if (seconds > 0) {
            AtomicBoolean stopped = new AtomicBoolean();
            try (StopSignals signals = new StopSignals(() -> stopped.set(true))) {
                LinkSoak.run(
                        new LinkSoak.Settings(mainClass.getName(), model, driver, seconds, rateHz),
                        stopped::get,
                        findings);
            }
        }
        if (frames > 0) {
            MemorySoak.run(model, frames, findings);
        }
        return findings.allHeld() ? 0 : 1;
    }
}
