package org.elmrt.forecast;

import java.util.TimeZone;

/** What a log's times said of the time of day. The model file stores the name. */
public enum LogCalendar {
    /** The log had no dates, or too few days: rows are only counted. */
    NONE,
    /** Its times had a zone, or were Unix times. */
    UTC,
    /** Its times were those of the clock on the wall, and so are taken in this computer's zone. */
    LOCAL;

    public static final long DAY_MILLIS = 86_400_000;
    public static final long WEEK_MILLIS = 7 * DAY_MILLIS;

    private static final TimeZone ZONE = TimeZone.getDefault();

    /** What a log of this kind would show at a Unix time. */
    public long fromUnix(long millis) {
        return this == LOCAL ? millis + ZONE.getOffset(millis) : millis;
    }

    /** The Unix time at which a log of this kind shows this time. */
    public long toUnix(long millis) {
        return this == LOCAL ? millis - ZONE.getOffset(millis - ZONE.getRawOffset()) : millis;
    }
}
