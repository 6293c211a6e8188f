package org.elmrt.offline.train;

import java.math.BigDecimal;
import org.elmrt.model.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * One option of the trainers. The command line builds its flags from these.
 *
 * @param type Integer, Long, Double, Boolean, String or an enum
 * @param least the bounds of a number
 */
public record Setting<T>(String flag, Class<T> type, String label, String help, double least, double most) {
    public static <T> Setting<T> of(String flag, Class<T> type, String label, String help) {
        return new Setting<>(flag, type, label, help, -Double.MAX_VALUE, Double.MAX_VALUE);
    }

    public static Setting<Integer> whole(String flag, String label, int least, int most, String help) {
        return new Setting<>(flag, Integer.class, label, help, least, most);
    }

    public static Setting<Double> real(String flag, String label, double least, double most, String help) {
        return new Setting<>(flag, Double.class, label, help, least, most);
    }

    public static Setting<Boolean> toggle(String flag, String help) {
        return of(flag, Boolean.class, "", help);
    }

    // Written out, since linking a record's own versions takes a tenth of a short command's time.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Setting<?> setting && flag.equals(setting.flag);
    }

    @Override
    public int hashCode() {
        return flag.hashCode();
    }

    T checked(Object value) {
        if (value instanceof Number number && !(number.doubleValue() >= least && number.doubleValue() <= most)) {
            throw new BadInputException(
                    flag + " must be from " + plain(least) + " to " + plain(most) + ", not " + value);
        }
        return type.cast(value);
    }

    private static String plain(double bound) {
        return BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
    }
}
