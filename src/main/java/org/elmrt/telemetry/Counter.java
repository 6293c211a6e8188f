package org.elmrt.telemetry;

/** What the loop counts, from the start of the process. */
public enum Counter {
    SAMPLES("Samples received."),
    REPLIES("Replies made, unprompted ones included."),
    SKIPPED("Samples left unanswered because a newer one was waiting."),
    DROPPED("Replies dropped because the board was not reading."),
    BAD("Torn, over-long or corrupt messages, and other noise."),
    MISMATCHED("Messages whose names do not match the model."),
    TIMEOUTS("Requests on a bus that got no reply."),
    EXCEPTIONS("Requests that a unit on a bus refused."),
    CORRUPT("Replies on a bus with a wrong checksum or content."),
    FAILED_WRITES("Attempts to write a value on a bus that were not confirmed."),
    DUPLICATES("Samples received twice."),
    LOST("Samples that the board numbered and that never came."),
    GAPS("Breaks in the stream, which no lag or late reference spans."),
    REBOOTS("Restarts of the board."),
    RECONNECTS("Times that the port was lost and came back."),
    INPUTS_HELD("Replies made with a missing or absurd input."),
    OUT_OF_RANGE("Replies made with an input far outside its known range."),
    REJECTED("Replies that report an implausible reference."),
    UNUSED("Replies that report a reference that could not be learned."),
    NEW_LABELS("Replies that report a label which has become a new class."),
    LIMITS_EXCEEDED("Replies that report an output beyond the range that it is to keep."),
    MODEL_FAULTS("Replies made while the model gave no finite value."),
    OVERRIDDEN("Replies in which a fault put the safe command or the fallback PID in the model's place."),
    ANOMALIES("Replies that raise the anomaly alarm."),
    WRONG_RATE("Samples that came at a clearly different rate than the model's.");

    private final String meaning;

    Counter(String meaning) {
        this.meaning = meaning;
    }

    /** One sentence. */
    public String meaning() {
        return meaning;
    }
}
