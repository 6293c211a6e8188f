package org.elmrt.service;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.elmrt.control.Profile;
import org.elmrt.control.Setpoints;
import org.elmrt.respond.ClosedLoop;
import org.elmrt.respond.ModelResponder;
import org.jspecify.annotations.Nullable;

/**
 * Keeps how far a run's {@code --profile} has come, so that a restart does not repeat it. The file has one line: a checksum of the
 * profile, and the samples done, or NaN once something else has ended it. A changed profile waits for an order.
 */
final class ProfileProgress {
    /** A power cut repeats at most this much, and a memory card bears the writes. */
    private static final long SAVE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final StateLine stored;
    private final Profile profile;
    private final String checksum;

    private @Nullable Profile running;
    private boolean same = true;
    private double saved;
    private long savedNanos = System.nanoTime() - SAVE_NANOS;
    private boolean closed;

    /** For a loop that has a profile and keeps this checkpoint, else null. */
    static @Nullable ProfileProgress beside(Path checkpoint, ModelResponder responder, Consumer<String> log)
            throws IOException {
        Profile profile =
                responder instanceof ClosedLoop loop ? loop.setpoints().profile() : null;
        return profile == null
                ? null
                : new ProfileProgress(
                        Path.of(checkpoint + ".profile"), profile, ((ClosedLoop) responder).setpoints(), log);
    }

    /** Moves the setpoints, which have just started this profile, to where the file says that it was left. */
    ProfileProgress(Path file, Profile profile, Setpoints setpoints, Consumer<String> log) throws IOException {
        stored = new StateLine(file, ", so a restart would repeat the profile", log);
        this.profile = profile;
        running = profile;
        checksum = checksum(profile);
        String line = stored.read();
        saved = line == null ? 0 : parse(line);
        String anew = "; to start it anew, tell the loop 'profile', or stop it and delete " + file;
        if (Double.isNaN(saved)) {
            setpoints.abandon();
            log.accept("warning: the profile has been ended or changed since the last start, so its commands stay safe"
                    + anew);
        } else if (saved > 0) {
            setpoints.resume(saved);
            log.accept("the profile goes on from sample " + Math.round(saved) + " of " + Math.round(profile.length())
                    + " if the plant is still near it" + anew);
        }
    }

    /** A damaged file, or another profile's, shows only that some profile has run. */
    private double parse(String text) {
        Matcher line = Pattern.compile("(\\p{XDigit}+) (NaN|\\d+\\.\\d+(E-?\\d+)?)\\s*")
                .matcher(text);
        return line.matches() && line.group(1).equals(checksum) ? Double.parseDouble(line.group(2)) : Double.NaN;
    }

    private static String checksum(Profile profile) {
        int sum = 31 * Arrays.hashCode(profile.samples());
        for (Map.Entry<String, double[]> column : profile.setpoints().entrySet()) {
            sum += column.getKey().hashCode() ^ Arrays.hashCode(column.getValue());
        }
        return Integer.toHexString(sum);
    }

    /** Takes the profile in force and its position. It writes now and then, and at once when the profile ends or starts anew. */
    @SuppressWarnings("ReferenceEquality") // An order reads a new profile, perhaps from the same file.
    synchronized void note(@Nullable Profile now, double position) {
        if (now != running) {
            running = now;
            same = now != null && checksum(now).equals(checksum);
        }
        double done = same ? Math.min(position, profile.length()) : Double.NaN;
        boolean underWay = done >= saved && done < profile.length();
        if (!closed && Double.compare(done, saved) != 0 && !(underWay && System.nanoTime() - savedNanos < SAVE_NANOS)) {
            save(done);
        }
    }

    private void save(double done) {
        savedNanos = System.nanoTime();
        if (stored.save(checksum + " " + done)) {
            saved = done;
        }
    }

    /** Writes for the last time. */
    synchronized void finish(@Nullable Profile now, double position) {
        savedNanos = System.nanoTime() - SAVE_NANOS;
        note(now, position);
        closed = true;
    }

    /** The user has ended the run by hand, so the next one is a new one. */
    synchronized void forget() throws IOException {
        closed = true;
        stored.remove();
    }
}
