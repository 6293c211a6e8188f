package org.elmrt.forecast;

import java.util.List;

/**
 * One input of a horizon's learner: (value - base) × wave. Differences keep a forecast right at levels that training did
 * not see, and a wave lets a term's weight change with the time of day.
 *
 * @param turns the wave's cycles per week, as a sine if positive and a cosine otherwise; so 0 is no wave
 */
public record Term(Cell value, Cell base, int turns) {
    public static final int DAILY = 7;

    /**
     * A value of the {@link Past}.
     *
     * @param track an encoded input or target, counted as in a {@code Tap}; after those, a {@link CycleProfile}
     * @param lag rows back; in a profile, less than its period
     */
    public record Cell(int track, int lag) {
        public static final Cell ZERO = new Cell(-1, 0);
        public static final Cell ONE = new Cell(-2, 0);
    }

    public static Term wave(int turns) {
        return new Term(Cell.ONE, Cell.ZERO, turns);
    }

    /** Its five numbers, in the order in which files hold them. */
    public List<Integer> numbers() {
        return List.of(value.track, value.lag, base.track, base.lag, turns);
    }

    public Term times(int otherTurns) {
        return new Term(value, base, otherTurns);
    }
}
