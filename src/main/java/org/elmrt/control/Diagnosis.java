package org.elmrt.control;

/** A reusable slot for a loop's state, the reason for it, and the two values behind that reason. One thread at a time. */
public final class Diagnosis {
    private ControlState state = ControlState.SAFE;
    private Reason reason = Reason.STARTING;
    private int output;
    private double seen = Double.NaN;
    private double expected = Double.NaN;

    /** The output that the reason is about, by its place among the model's. */
    public int output() {
        return output;
    }

    public void setOutput(int index) {
        output = index;
    }

    public ControlState state() {
        return state;
    }

    public Reason reason() {
        return reason;
    }

    /** In the output's units, or NaN where the reason has no such value. */
    public double seen() {
        return seen;
    }

    /** As {@link #seen}. */
    public double expected() {
        return expected;
    }

    public void set(ControlState newState, Reason why, double seenValue, double expectedValue) {
        state = newState;
        reason = why;
        seen = seenValue;
        expected = expectedValue;
    }

    public void set(ControlState newState, Reason why) {
        set(newState, why, Double.NaN, Double.NaN);
    }

    public void copyFrom(Diagnosis other) {
        set(other.state, other.reason, other.seen, other.expected);
        output = other.output;
    }

    /** The reason alone, as {@link #explain} words it; empty for none. Allocates. */
    public String cause(String output) {
        return reason.text(output, seen, expected);
    }

    /** Keeps the reason. */
    public void setState(ControlState newState) {
        state = newState;
    }

    /** A sentence for the user, about the output with this name. Allocates. */
    public String explain(String output) {
        return reason == Reason.NONE ? state.meaning() : state.meaning() + ": " + cause(output);
    }
}
