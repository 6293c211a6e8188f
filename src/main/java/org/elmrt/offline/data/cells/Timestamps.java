package org.elmrt.offline.data.cells;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Reads written dates and times. A date such as 05/06/26 is taken day first where it can be; only the whole column
 * shows its {@link DayOrder}. A time without a zone counts as UTC.
 */
public final class Timestamps {
    public static final double DAY = 86_400;

    /** A later time than this has a date. */
    public static final double YEAR = 365 * DAY;

    private static final String MONTHS = " jan feb mar apr may jun jul aug sep oct nov dec";
    private static final String OTHER_WORDS = " mon tue wed thu fri sat sun t z am pm utc gmt cet ces ";
    private static final String ISO = "0000-00-00 00:00:00";
    private static final Pattern ZONE = Pattern.compile("(?i):.*(z|utc|gmt|[-+]\\d\\d(:?\\d\\d)?)$");
    private static final int MOST_NUMBERS = 9;

    private final long[] numbers = new long[MOST_NUMBERS];
    private final int[] digits = new int[MOST_NUMBERS];
    /** The character after each number. */
    private final char[] marks = new char[MOST_NUMBERS];

    private int count;
    private int namedMonth;
    private boolean elapsedDays;
    private boolean morning;
    private boolean afternoon;

    private Timestamps() {}

    /** Seconds since 1970, or since midnight for a time alone; NaN if the text is no date or time. */
    public static double seconds(String text) {
        if (text.length() < 4 || text.length() > 40) {
            return Double.NaN;
        }
        double usual = text.length() == ISO.length() ? iso(text) : Double.NaN;
        if (!Double.isNaN(usual)) {
            return usual;
        }
        Timestamps parts = new Timestamps();
        return parts.scan(text) ? parts.value() - parts.zoneSeconds(text) : Double.NaN;
    }

    /** The commonest form, read without making an object. */
    private static double iso(String text) {
        long all = 0;
        for (int i = 0; i < ISO.length(); i++) {
            char c = text.charAt(i);
            char wanted = ISO.charAt(i);
            if (wanted == '0' && c >= '0' && c <= '9') {
                all = 10 * all + c - '0';
            } else if (c != wanted && !(wanted == ' ' && c == 'T')) {
                return Double.NaN;
            }
        }
        int day = (int) (all / 1_000_000);
        int clock = (int) (all % 1_000_000);
        return midnight(day / 10_000, day / 100 % 100, day % 100)
                + (clock / 10_000 * 3600 + clock / 100 % 100 * 60 + clock % 100);
    }

    private static double midnight(long year, long month, long day) {
        boolean valid = year <= 9999 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
        return valid ? DayOrder.midnight((int) year, (int) month, (int) day) : Double.NaN;
    }

    /** The ways in which the date in this text may be meant. */
    public static List<DayOrder> orders(String text) {
        Timestamps parts = new Timestamps();
        if (!parts.scan(text)
                || parts.namedMonth > 0
                || parts.count < 3
                || parts.digits[0] == 4
                || !(seconds(text) > YEAR)) {
            return List.of(DayOrder.DAY_FIRST);
        }
        return List.of(DayOrder.values()).subList(0, parts.digits[2] == 2 ? 3 : 2);
    }

    /** Whether a time ends in its offset or says that it is UTC. */
    public static boolean hasZone(String text) {
        return ZONE.matcher(text).find();
    }

    /** The offset at the end of a date and time, as in +01:00, -0500 or +02. */
    private int zoneSeconds(String text) {
        int sign = Math.max(text.lastIndexOf('+'), text.lastIndexOf('-'));
        int colon = text.indexOf(':');
        if (colon < 0 || sign < colon || count < 5 || !Character.isDigit(text.charAt(text.length() - 1))) {
            return 0;
        }
        long last = numbers[count - 1];
        long minutes = text.lastIndexOf(':') > sign
                ? 60 * numbers[count - 2] + last
                : digits[count - 1] == 4 ? last / 100 * 60 + last % 100 : 60 * last;
        return minutes > 14 * 60 ? 0 : (text.charAt(sign) == '-' ? -60 : 60) * (int) minutes;
    }

    private boolean scan(String text) {
        int i = 0;
        while (i < text.length()) {
            int from = i;
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                if (count == MOST_NUMBERS) {
                    return false;
                }
                for (; i < text.length() && text.charAt(i) >= '0' && text.charAt(i) <= '9'; i++) {
                    numbers[count] = 10 * numbers[count] + text.charAt(i) - '0';
                }
                digits[count] = i - from;
                marks[count++] = i < text.length() ? text.charAt(i) : ' ';
            } else if (Character.isLetter(c)) {
                while (i < text.length() && Character.isLetter(text.charAt(i))) {
                    i++;
                }
                if (!word(" " + text.substring(from, Math.min(i, from + 3)).toLowerCase(Locale.ROOT))) {
                    return false;
                }
            } else if (i++ == 0 || " -/.:,+".indexOf(c) < 0) {
                return false;
            }
        }
        return true;
    }

    private boolean word(String start) {
        boolean month = start.length() == 4 && MONTHS.contains(start);
        namedMonth = month ? MONTHS.indexOf(start) / 4 + 1 : namedMonth;
        morning |= start.equals(" am");
        afternoon |= start.equals(" pm");
        elapsedDays |= start.equals(" day") && count == 1;
        return month || (elapsedDays && start.equals(" day")) || OTHER_WORDS.contains(start + " ");
    }

    private double value() {
        if (elapsedDays) {
            // The "0 days 00:00:01" of pandas.
            return numbers[0] * DAY + clock(1, false);
        }
        if (namedMonth > 0) {
            return count < 2 ? Double.NaN : namedMonthDate();
        }
        boolean triple = count >= 3 && marks[0] == marks[1] && "-/.".indexOf(marks[0]) >= 0 && digits[1] <= 2;
        if (!triple || (count == 3 && marks[0] == '.' && digits[0] <= 2 && digits[2] == 2)) {
            return count < 2 ? Double.NaN : clock(0, triple);
        }
        if (digits[0] == 4) {
            return date(numbers[0], numbers[1], numbers[2], 3);
        }
        if (digits[2] != 2 && digits[2] != 4) {
            return Double.NaN;
        }
        return numbers[1] > 12
                ? date(numbers[2], numbers[0], numbers[1], 3)
                : date(numbers[2], numbers[1], numbers[0], 3);
    }

    private double namedMonthDate() {
        if (marks[1] == ':') {
            return date(1, namedMonth, numbers[0], 1); // any year will do
        }
        int year = digits[0] == 4 ? 0 : 1;
        return date(numbers[year], namedMonth, numbers[1 - year], 2);
    }

    private double date(long year, long month, long day, int next) {
        return midnight(year, month, day) + (next == count ? 0 : clock(next, true));
    }

    /** Reads 9:05, 09:05:30.25, the 05:30.2 that Excel makes of it, and where {@code dots} allows, 09.05.30. */
    private double clock(int at, boolean dots) {
        char mark = marks[at];
        if (at + 2 > count || !(mark == ':' || (dots && mark == '.')) || digits[at + 1] > 2) {
            return Double.NaN;
        }
        long hours = morning || afternoon ? numbers[at] % 12 + (afternoon ? 12 : 0) : numbers[at];
        if (at + 2 < count && marks[at + 1] == mark) {
            return 3600.0 * hours + 60.0 * numbers[at + 1] + numbers[at + 2] + fraction(at + 2);
        }
        if (at + 2 < count && (marks[at + 1] == '.' || marks[at + 1] == ',')) {
            return 60.0 * numbers[at] + numbers[at + 1] + fraction(at + 1);
        }
        return 3600.0 * hours + 60.0 * numbers[at + 1];
    }

    private double fraction(int after) {
        boolean given = after + 1 < count && ".,:".indexOf(marks[after]) >= 0;
        return given ? numbers[after + 1] / Math.pow(10, digits[after + 1]) : 0;
    }
}
