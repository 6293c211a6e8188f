/* ---- What may be believed: a glitch passes, a change lasts ---- */

#define NAME_LASTING_FAR ${lastingFar}
#define NAME_LASTING_SURPRISE ${lastingSurprise}
#define NAME_LASTING_ABSURD ${lastingAbsurd}
#define NAME_SURPRISE_DEVIATIONS ${surpriseDeviations}
#define NAME_GREATEST ${greatest}

#define NAME_LABELS(channel) (NAME_HAS_LABELS ? NAME_READ_INT((channel)->labels) : 0)

static inline int name_width(int labels) {
    return labels > 1 ? labels : 1;
}

static inline int name_is_label(name_real value, int labels) {
    return value >= 0 && value < (name_real)labels && value == (name_real)(int)value;
}

static inline void name_encode_label(name_real value, int labels, name_real *encoded) {
    for (int label = 0; label < labels; label++) {
        encoded[label] = label == (int)value ? 1 : 0;
    }
}

/* Replaces `encoded`, which holds the input's last good value, unless this one is unusable. Returns status flags. */
static inline int name_encode_input(const struct name_input *input, name_real value, name_real *encoded, int *is_far) {
    const int labels = NAME_LABELS(input);
    int status = 0;
    if (labels || !(value >= NAME_READ(input->usual_low) && value <= NAME_READ(input->usual_high))) {
        if (!isfinite(value)) {
            return NAME_INPUT_HELD;
        }
        if (NAME_READ(input->gain) == 0) {
            return NAME_OUT_OF_RANGE; /* it never moved in training, so the model ignores it */
        }
        if (labels ? !name_is_label(value, labels)
                   : value < NAME_READ(input->absurd_low) || value > NAME_READ(input->absurd_high)) {
            return NAME_INPUT_HELD | NAME_OUT_OF_RANGE;
        }
        if (labels) {
            name_encode_label(value, labels, encoded);
            return 0;
        }
        *is_far = 1;
        status = NAME_OUT_OF_RANGE;
    }
    *encoded = (value - NAME_READ(input->center)) * NAME_READ(input->gain);
    return status;
}

/* Keeps a brief excursion of the inputs from being learned, for as long as it is among the lags. */
static inline int name_range_allows(struct name_guards *guards, int is_far) {
    if (is_far) {
        guards->far_evidence += guards->far_evidence < 2 * NAME_LASTING_FAR;
        guards->tainted_rows = guards->far_evidence < NAME_LASTING_FAR ? NAME_LONGEST_LAG + 1 : 0;
    } else if (guards->far_evidence > 0) {
        guards->far_evidence--;
    }
    if (guards->tainted_rows == 0) {
        return 1;
    }
    guards->tainted_rows--;
    return 0;
}

/* A negative variance stands for a prediction that is no yardstick: then only an absurd value is refused. */
static inline int name_plausible(
    struct name_guards *guards, int t, name_real reference, name_real predicted, name_real variance) {
    const struct name_target *const target = &name_target_table[t];
    const name_real error = reference - predicted;
    const int absurd = reference < NAME_READ(target->absurd_low) || reference > NAME_READ(target->absurd_high);
    const int repeated = reference == guards->previous[t];
    guards->previous[t] = reference;
    if (NAME_MATH(fabs)(error) <= NAME_READ(target->harmless)
        || (variance < 0 ? !absurd : error * error <= NAME_SURPRISE_DEVIATIONS * NAME_SURPRISE_DEVIATIONS * variance)) {
        guards->surprises[t] = 0;
        return 1;
    }
    if (NAME_MATH(fabs)(reference) > NAME_GREATEST || (absurd && repeated)) {
        return 0;
    }
    guards->surprises[t] += guards->surprises[t] < NAME_LASTING_ABSURD;
    return guards->surprises[t] >= (absurd ? NAME_LASTING_ABSURD : NAME_LASTING_SURPRISE);
}

/* Bounds a prediction that stands in for a reference in the lags, so that an unstable free run stays finite. */
static inline name_real name_bound(const struct name_target *target, name_real predicted) {
    const name_real low = NAME_READ(target->absurd_low);
    const name_real high = NAME_READ(target->absurd_high);
    return predicted < low ? low : predicted > high ? high : predicted;
}
