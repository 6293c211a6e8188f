/* ---- What may be believed: a glitch passes, a change lasts ---- */

#define NAME_LASTING_FAR ${lastingFar}
#define NAME_LASTING_SURPRISE ${lastingSurprise}
#define NAME_LASTING_ABSURD ${lastingAbsurd}
#define NAME_SURPRISE_DEVIATIONS ${surpriseDeviations}
#define NAME_END_FLOORS ${endFloors}
#define NAME_MOST_DOUBT ${mostDoubt}
#define NAME_GREATEST ${greatest}
#define NAME_FAR_SPANS ${farSpans}
#define NAME_ABSURD_SPANS ${absurdSpans}
#define NAME_MOST_SPANS ${mostSpans}

/* What name_encode_input adds to `is_far`. */
#define NAME_FAR 1
#define NAME_JUMPED 2

static inline int name_is_missing(float value, int labels) {
#if NAME_CODES
    for (int i = 0; !labels && i < NAME_CODES; i++) {
        if (value == NAME_READ(name_codes[i])) {
            return 1;
        }
    }
#else
    (void)labels;
#endif
    return !isfinite(value);
}

static inline name_real name_scale(const struct name_input *input, name_real value) {
    if (NAME_HAS_KNEES && NAME_READ(input->knee) > 0) {
        const name_real size = NAME_MATH(log)(1 + NAME_MATH(fabs)(value) / NAME_READ(input->knee));
        value = value < 0 ? -size : size;
    }
    return (value - NAME_READ(input->center)) * NAME_READ(input->gain);
}

static inline name_real name_unscale(const struct name_input *input, name_real scaled) {
    const name_real value = NAME_READ(input->center) + scaled / NAME_READ(input->gain);
    if (NAME_HAS_KNEES && NAME_READ(input->knee) > 0) {
        const name_real size = NAME_READ(input->knee) * (NAME_MATH(exp)(NAME_MATH(fabs)(value)) - 1);
        return value < 0 ? -size : size;
    }
    return value;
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
static inline int name_encode_input(
    const struct name_input *input, struct name_range *range, float given, name_real *encoded, int *is_far) {
    const int labels = NAME_LABELS(input);
    const name_real value = (name_real)given;
    const name_real before = range->doubted;
    const name_real span = range->high - range->low;
    const name_real outside = value < range->low ? range->low - value : value - range->high;
    range->doubted = NAN;
    if (name_is_missing(given, labels)) {
        return NAME_INPUT_HELD;
    }
    if (labels) {
        if (!name_is_label(value, labels)) {
            return NAME_INPUT_HELD | NAME_OUT_OF_RANGE;
        }
        name_encode_label(value, labels, encoded);
        return 0;
    }
    if (outside > NAME_FAR_SPANS * span) {
        if (NAME_READ(input->gain) == 0) {
            return NAME_OUT_OF_RANGE; /* it never moved in training, so the model ignores it */
        }
        /* A glitch comes once, and a fault code repeats exactly. A real value goes on from the one before it. */
        const name_real last = name_unscale(input, *encoded);
        const int continues = NAME_MATH(fabs)(value - last) < outside / 2;
        const int believed = continues || (value != before && NAME_MATH(fabs)(value - before) < outside / 2);
        if (outside > (believed ? NAME_MOST_SPANS : NAME_ABSURD_SPANS) * span) {
            range->doubted = value;
            return NAME_INPUT_HELD | NAME_OUT_OF_RANGE;
        }
        *is_far |= NAME_FAR;
        if (outside > NAME_ABSURD_SPANS * span) {
            const int was_out = (last < range->low ? range->low - last : last - range->high) > NAME_ABSURD_SPANS * span;
            range->jumped = !continues || (range->jumped > 0 && was_out) ? 1 : 0;
            *is_far |= range->jumped > 0 ? NAME_JUMPED : 0;
        }
    }
    *encoded = name_scale(input, value);
    return outside > NAME_FAR_SPANS * span ? NAME_OUT_OF_RANGE : 0;
}

/* Widens the known ranges to take in a row of encoded inputs. */
static inline void name_cover(struct name_range *ranges, const name_real *encoded) {
    for (int i = 0; i < NAME_INPUTS; encoded += name_width(NAME_LABELS(&name_input_table[i])), i++) {
        if (!NAME_LABELS(&name_input_table[i]) && NAME_READ(name_input_table[i].gain) > 0) {
            const name_real value = name_unscale(&name_input_table[i], *encoded);
            ranges[i].low = value < ranges[i].low ? value : ranges[i].low;
            ranges[i].high = value > ranges[i].high ? value : ranges[i].high;
        }
    }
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
    const name_real low = NAME_READ(target->absurd_low);
    const name_real high = NAME_READ(target->absurd_high);
    const name_real middle = (low + high) / 2;
    const int absurd = reference < low || reference > high;
    const int expected = NAME_MATH(fabs)(error) <= NAME_READ(target->harmless)
        || (variance < 0 ? !absurd : error * error <= NAME_SURPRISE_DEVIATIONS * NAME_SURPRISE_DEVIATIONS * variance);
    /* A calibration standard draws the prediction over halfway to it in most rows, and a fault code only by chance. */
    if (reference != guards->previous[t]) {
        guards->doubt[t] = 0;
    } else if (!expected && NAME_MATH(fabs)(reference - middle) > NAME_END_FLOORS * NAME_READ(target->harmless)
        && !(NAME_MATH(fabs)(error) < NAME_MATH(fabs)(predicted - middle))) {
        guards->doubt[t] += guards->doubt[t] < NAME_MOST_DOUBT;
    } else {
        guards->doubt[t] -= guards->doubt[t] > 0;
    }
    guards->previous[t] = reference;
    if (guards->doubt[t] > 0) {
        return 0;
    }
    if (expected) {
        guards->surprises[t] = 0;
        return 1;
    }
    if (NAME_MATH(fabs)(reference) > NAME_GREATEST) {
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
