/* ---- One step: predict, then learn ---- */

#define NAME_NOISE_RATE ${noiseRate}
#define NAME_LEAST_NOISE ${leastNoise}

static inline void name_init(name_t *state) {
    for (unsigned char *next = (unsigned char *)state; next < (unsigned char *)(state + 1); next++) {
        *next = 0;
    }
#if NAME_LEARNS
    name_load_readout(state);
#endif
#if NAME_BASES > 1
    state->last_row = NAME_LAST_ROW;
    state->origin = NAME_ORIGIN;
#endif
#if NAME_SLIDES
    state->turn = NAME_FIRST_TURN;
#endif
    state->newest = (int)(sizeof name_past / sizeof name_past[0]) - 1;
    for (int i = 0; i <= state->newest; i++) {
        NAME_LOAD(state->history[i], name_past[i]);
    }
    NAME_LOAD(state->guards, name_first_guards);
    state->rows = NAME_PAST_ROWS;
    state->learning = NAME_LEARNS;
}

static inline void name_gap(name_t *state, unsigned long missed) {
#if NAME_BASES > 1
    state->last_row += (long long)missed;
#else
    (void)missed;
#endif
    state->rows = 0;
    state->next_pending = NAME_PENDING_ROWS;
}

/* Adds a row with the inputs of the one before, which stand in for any that are missing. */
static inline struct name_row *name_push(name_t *state) {
    const struct name_row *const before = &state->history[state->newest];
    state->newest = state->newest + 1 < NAME_CAPACITY ? state->newest + 1 : 0;
    state->rows += state->rows < NAME_CAPACITY;
#if NAME_BASES > 1
    state->last_row++;
#endif
    struct name_row *const row = &state->history[state->newest];
    for (int i = 0; i < NAME_INPUT_WIDTH; i++) {
        row->values[i] = before->values[i];
    }
    return row;
}

/* Turns the row's predictions of one target, from `output` on, into the user's units. Returns status flags. */
static inline int name_report(name_t *state, struct name_row *row, int t, int output, float *estimate) {
    const struct name_target *const target = &name_target_table[t];
    const int labels = NAME_LABELS(target);
    name_real *const values = row->values + NAME_INPUT_WIDTH + output;
    const name_real *const scores = row->predictions + output;
    int best = 0;
    for (int i = 0; i < name_width(labels); i++) {
        values[i] = name_bound(target, scores[i]);
        best = scores[i] > scores[best] ? i : best;
    }
    row->known[t] = 0;
    const name_real unit = NAME_READ(target->unit);
    *estimate = labels ? (float)best : (float)(NAME_READ(target->center) + unit * scores[best]);
#if NAME_LEARNS
    state->deviations[t] = (float)(unit * NAME_MATH(sqrt)(state->noise[output + best] * row->spread));
    if (isfinite((float)scores[best] + *estimate + state->deviations[t])) {
        return 0;
    }
    state->deviations[t] = (float)NAME_READ(target->span);
#else
    (void)state;
    if (isfinite((float)scores[best] + *estimate)) {
        return 0;
    }
#endif
    *estimate = (float)NAME_READ(target->center);
    values[0] = 0;
    name_encode_label(0, labels, values);
    return NAME_MODEL_FAULT;
}

static inline int name_predict(name_t *state, const float *inputs, float *outputs) {
#if NAME_PENDING_ROWS
    if (state->next_pending < NAME_PENDING_ROWS) {
        float due[NAME_TARGETS];
        for (int t = 0; t < NAME_TARGETS; t++) {
            due[t] = NAME_READ(name_pending[state->next_pending][t]);
        }
        state->next_pending++;
        name_learn_late(state, NAME_LABEL_DELAY - 1, due);
    }
#endif
    struct name_row *const row = name_push(state);
    int status = state->rows > NAME_LONGEST_LAG ? 0 : NAME_HISTORY_FILLING;
    int is_far = 0;
    for (int i = 0, at = 0; i < NAME_INPUTS; at += name_width(NAME_LABELS(&name_input_table[i])), i++) {
        status |= name_encode_input(&name_input_table[i], (name_real)inputs[i], row->values + at, &is_far);
    }
    row->spread = name_evaluate(state, 0, row->predictions);
    state->projection_is_newest = 1;
    for (int t = 0, output = 0; t < NAME_TARGETS; output += name_width(NAME_LABELS(&name_target_table[t])), t++) {
        status |= name_report(state, row, t, output, &outputs[t]);
    }
    if (!name_range_allows(&state->guards, is_far && !(status & NAME_INPUT_HELD)) || (status & ~NAME_OUT_OF_RANGE)) {
        row->spread = 0;
    }
    return state->learning ? status : status | NAME_FROZEN;
}

/* Puts a reference where the lags read it, unless it is wild. Returns whether it may be learned. */
static inline int name_accept(name_t *state, int age, int t, int output, name_real value, name_real spread) {
    struct name_row *const row = &state->history[name_index(state, age)];
    const struct name_target *const target = &name_target_table[t];
    const int labels = NAME_LABELS(target);
    name_real *const values = row->values + NAME_INPUT_WIDTH + output;
    if (labels) {
        if (!name_is_label(value, labels)) {
            return 0;
        }
        name_encode_label(value, labels, values);
    } else {
        const name_real scaled = (value - NAME_READ(target->center)) * NAME_READ(target->gain);
        const name_real variance = spread > 0 ? spread * NAME_NOISE(state, output) : -1;
        if (!name_plausible(&state->guards, t, scaled, row->predictions[output], variance)) {
            /* The surprise may be the model's fault. Fed its own prediction instead, it would stray further. */
            const int follows = age + 1 < state->rows
                && NAME_MATH(fabs)(scaled - state->history[name_index(state, age + 1)].values[NAME_INPUT_WIDTH + output])
                    <= NAME_READ(target->harmless);
            if (follows || (value >= NAME_READ(target->usual_low) && value <= NAME_READ(target->usual_high))) {
                values[0] = scaled;
                state->projection_is_newest = 0;
            }
            return 0;
        }
        values[0] = scaled;
    }
    row->known[t] = 1;
    return 1;
}

#if NAME_LEARNS
/* Learns the accepted outputs of the row of this age. Returns status flags. */
static inline int name_learn_row(name_t *state, int age, const unsigned char *accepted) {
    const struct name_row *const row = &state->history[name_index(state, age)];
    name_real errors[NAME_OUTPUTS];
    name_real revisited[NAME_OUTPUTS];
    const name_real *outputs = row->predictions;
#if NAME_SLIDES
    name_slide(state, age);
#endif
    if (age > 0 || !state->projection_is_newest) {
        outputs = revisited;
        if (!isfinite(name_evaluate(state, age, revisited))) {
            return NAME_REFERENCE_UNUSED;
        }
    }
    for (int output = 0; output < NAME_OUTPUTS; output++) {
        errors[output] = 0;
        if (accepted[output]) {
            const name_real reference = row->values[NAME_INPUT_WIDTH + output];
            /* The interval must cover the error of the prediction that went out, before any later learning. */
            const name_real missed = reference - row->predictions[output];
            name_real *const noise = &state->noise[output];
            *noise += NAME_NOISE_RATE * (missed / row->spread * missed + NAME_LEAST_NOISE - *noise);
            errors[output] = reference - outputs[output];
        }
    }
    name_update(state, errors);
#if NAME_SLIDES
    name_restrain(state, errors);
#endif
    return 0;
}

static inline float name_deviation(const name_t *state, int target) {
    return state->deviations[target];
}

static inline void name_set_learning(name_t *state, int on) {
    state->learning = on;
}
#endif

static inline int name_learn_late(name_t *state, int age, const float *targets) {
    const int exists = age >= 0 && age <= NAME_MAX_AGE && age < state->rows;
    struct name_row *const row = &state->history[name_index(state, exists ? age : 0)];
    const name_real spread = exists && state->rows > age + NAME_LONGEST_LAG ? row->spread : 0;
    unsigned char accepted[NAME_OUTPUTS] = {0};
    int any = 0;
    int status = 0;
    for (int t = 0, output = 0, width; t < NAME_TARGETS; output += width, t++) {
        width = name_width(NAME_LABELS(&name_target_table[t]));
        if (!isfinite(targets[t])) {
            continue;
        }
        if (!exists || row->known[t]) {
            status |= NAME_REFERENCE_UNUSED;
        } else if (name_accept(state, age, t, output, (name_real)targets[t], spread)) {
            for (int i = 0; i < width; i++) {
                accepted[output + i] = 1;
            }
            any = 1;
        } else {
            status |= NAME_REFERENCE_REJECTED;
        }
    }
    if (!any) {
        return status;
    }
#if NAME_LEARNS
    status |= !state->learning ? NAME_FROZEN : spread > 0 ? name_learn_row(state, age, accepted) : NAME_REFERENCE_UNUSED;
#else
    (void)accepted;
    status |= NAME_FROZEN;
#endif
    state->projection_is_newest = 0;
    return status;
}

static inline int name_learn(name_t *state, const float *targets) {
    return name_learn_late(state, 0, targets);
}

#endif
