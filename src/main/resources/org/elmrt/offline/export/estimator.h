/* ---- One step: predict, then learn ---- */

#if NAME_MIXES
#define NAME_ANSWERS(state) ((state)->mixture.started ? (state)->answers : (state)->outputs)
#define NAME_NOVELTY(state) ((state)->novelty)
#define NAME_ROW_NOVELTY(row) ((row)->novelty)
#else
#define NAME_ANSWERS(state) ((state)->outputs)
#define NAME_NOVELTY(state) 0
#define NAME_ROW_NOVELTY(row) 0
#endif

/* Computes the outputs for the row of this age, and returns its 1 + g'Pg; without P, 1. */
static inline name_real name_evaluate(name_t *state, int age) {
    name_real features[NAME_PADDED];
    name_features(state, age, features);
    for (int output = 0; output < NAME_ALL_OUTPUTS; output++) {
#if NAME_LEARNS
        state->outputs[output] = name_dot(state->weights[output], features, NAME_PADDED);
#else
        state->outputs[output] = 0;
        for (int j = 0; j < NAME_COEFFICIENTS; j++) {
            state->outputs[output] += NAME_READ(name_weights[output][j]) * features[j];
        }
#endif
    }
#if NAME_MIXES
    state->leverage = name_project(name_long_factors(state), features);
    if (state->mixture.started) {
        name_mix(state, features);
    }
    return 1 + state->leverage;
#elif NAME_LEARNS
    return 1 + name_project(name_long_factors(state), features);
#else
    return 1;
#endif
}

static inline void name_init(name_t *state) {
    for (unsigned char *next = (unsigned char *)state; next < (unsigned char *)(state + 1); next++) {
        *next = 0;
    }
#if NAME_LEARNS
    name_load_readout(state);
#endif
#if NAME_MIXES
    name_load_mixture(state);
#endif
#if NAME_CALIBRATES
    for (int i = 0; i < NAME_TARGETS * NAME_LINES * NAME_KNOTS; i++) {
        const int t = i / (NAME_LINES * NAME_KNOTS);
        NAME_LOAD(state->knots[t][i % (NAME_LINES * NAME_KNOTS)], name_first_knots[t][i % (NAME_LINES * NAME_KNOTS)]);
    }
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
    state->learning = ${startsLearning};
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

/* Notes the answers for one target, whose outputs start at `first`, and turns them into the user's units. */
static inline int name_report(name_t *state, struct name_row *row, int t, int first, float *estimate) {
    const struct name_target *const target = &name_target_table[t];
    const int labels = NAME_LABELS(target);
    name_real *const values = row->values + NAME_INPUT_WIDTH + first;
    const name_real *const answers = NAME_ANSWERS(state);
    for (int i = 0; i < name_width(labels); i++) {
        row->predictions[first + i] = answers[first + i];
        values[i] = name_bound(target, answers[first + i]);
    }
    int best = 0;
    name_real highest = answers[first];
    name_real second = -INFINITY;
    for (int label = 1; label < name_output_count(state, t); label++) {
        const name_real score = answers[name_output(t, first, label)];
        if (score > highest) {
            best = label;
            second = highest;
            highest = score;
        } else if (score > second) {
            second = score;
        }
    }
    row->known[t] = 0;
    const name_real unit = NAME_READ(target->unit);
    *estimate = labels ? (float)best : (float)(NAME_READ(target->center) + unit * highest);
#if NAME_LEARNS
    const name_real noise = name_noise(state, t, name_output(t, first, best));
    state->deviations[t] = (float)(unit * NAME_MATH(sqrt)(noise * row->spread));
    const int finite = isfinite((float)highest + *estimate + state->deviations[t]);
#if NAME_MIXES || NAME_CALIBRATES
    const name_real margin = finite ? (highest - second) / row->spread : 0;
    row->own[t][0] = labels ? (name_real)best : NAME_NOVELTY(state) > 0 ? noise : 0;
    row->own[t][1] = margin < 1 ? margin : 1;
#endif
#if NAME_CALIBRATES
    state->confidences[t] = labels ? (float)name_share_right(state->knots[t], row->own[t][1], NAME_NOVELTY(state)) : NAN;
#endif
    if (finite) {
        return 0;
    }
    state->deviations[t] = (float)NAME_READ(target->span);
#else
    if (isfinite((float)highest + *estimate)) {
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
        status |= name_encode_input(&name_input_table[i], &state->guards.ranges[i], inputs[i], row->values + at, &is_far);
    }
    row->jumped = (is_far & NAME_JUMPED) != 0;
    row->spread = name_evaluate(state, 0);
#if NAME_MIXES
    row->novelty = state->novelty;
    if (state->mixture.started) {
        name_keep(state, row);
    }
#endif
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
        /* The next free index starts a new class, in a row that can be learned. */
        const int classes = name_output_count(state, t);
        const int has_room = state->learning && spread > 0 && classes < labels + NAME_EXTRA_LABELS;
        if (!name_is_label(value, classes + has_room)) {
            return 0;
        }
        name_encode_label(value, labels, values);
    } else {
        const name_real scaled = (value - NAME_READ(target->center)) * NAME_READ(target->gain);
#if NAME_MIXES
        const name_real noise = row->own[t][0] > state->noise[output] ? row->own[t][0] : state->noise[output];
#elif NAME_LEARNS
        const name_real noise = state->noise[output];
#else
        const name_real noise = NAME_READ(name_first_noise[output]);
#endif
        const name_real variance = spread > 0 ? spread * noise : -1;
        if (!name_plausible(&state->guards, t, scaled, row->predictions[output], variance)) {
            /* The surprise may be the model's fault. Fed its own prediction instead, it would stray further. */
            const int follows = age + 1 < state->rows
                && NAME_MATH(fabs)(scaled - state->history[name_index(state, age + 1)].values[NAME_INPUT_WIDTH + output])
                    <= NAME_READ(target->harmless);
            if (state->guards.doubt[t] == 0
                && (follows || (value >= NAME_READ(target->usual_low) && value <= NAME_READ(target->usual_high)))) {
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

/* Whether a reference says that the row's jumped input is false: all is as usual, unlike the prediction. */
static inline int name_contradicts_jump(const struct name_row *row, int t, int output, name_real value) {
    const struct name_target *const target = &name_target_table[t];
    return !NAME_LABELS(target) && value >= NAME_READ(target->usual_low) && value <= NAME_READ(target->usual_high)
        && NAME_MATH(fabs)(row->values[NAME_INPUT_WIDTH + output] - row->predictions[output]) > NAME_READ(target->harmless);
}

#if NAME_LEARNS
/* Writes the references of one target's outputs, and learns from the error of what went out. Returns status flags. */
static inline int name_teach(name_t *state, int age, int t, int first, float given, name_real *references) {
    const struct name_row *const row = &state->history[name_index(state, age)];
    const int labels = NAME_LABELS(&name_target_table[t]);
    int status = 0;
#if NAME_EXTRA_LABELS
    if (labels && (int)given == state->guards.classes[t]) {
        state->noise[name_output(t, first, state->guards.classes[t]++)] = state->noise[first];
        status = NAME_NEW_LABEL;
    }
#endif
    for (int label = 0; label < name_output_count(state, t); label++) {
        const int output = name_output(t, first, label);
        references[output] = labels ? (name_real)(label == (int)given) : row->values[NAME_INPUT_WIDTH + output];
        /* The interval must cover the error of the prediction that went out, before any later learning. */
        const int is_new = NAME_EXTRA_LABELS && label >= name_width(labels);
        const name_real sent = is_new ? NAME_ANSWERS(state)[output] : row->predictions[output];
        const name_real missed = references[output] - sent;
        name_real *const noise = &state->noise[output];
        *noise += name_noise_rate(state) * (1 - NAME_ROW_NOVELTY(row)) * (missed / row->spread * missed + NAME_LEAST_NOISE - *noise);
    }
#if NAME_CALIBRATES
    if (labels) {
        name_calibrate(state->knots[t], row->own[t][1], (int)row->own[t][0] == (int)given, NAME_ROW_NOVELTY(row));
    }
#endif
#if NAME_MIXES
    /* A label that fills the recent rows would crowd out its neighbours in the long memory. */
    state->credit *= labels && (int)given < labels ? 1 - state->mixture.levels[first + (int)given] : 1;
    name_score_target(state, age, t, first, references);
#endif
    return status;
}

/* Learns the accepted targets of the row of this age. Returns status flags. */
static inline int name_learn_row(name_t *state, int age, const float *targets, const unsigned char *accepted) {
    name_real errors[NAME_ALL_OUTPUTS];
    name_real weight = 1;
    int status = 0;
#if NAME_MIXES
    state->projection_is_newest &= state->mixture.started;
    state->mixture.started = 1;
    state->credit = 1;
#endif
#if NAME_SLIDES
    name_slide(state, age);
#endif
    if ((age > 0 || !state->projection_is_newest) && !isfinite(name_evaluate(state, age))) {
        return NAME_REFERENCE_UNUSED;
    }
    for (int output = 0; output < NAME_ALL_OUTPUTS; output++) {
        errors[output] = NAN;
    }
    for (int t = 0, first = 0; t < NAME_TARGETS; first += name_width(NAME_LABELS(&name_target_table[t])), t++) {
        status |= accepted[t] ? name_teach(state, age, t, first, targets[t], errors) : 0;
    }
#if NAME_MIXES
    weight = name_learn_shortly(state, errors);
#endif
    for (int output = 0; output < NAME_ALL_OUTPUTS; output++) {
        errors[output] = isnan(errors[output]) ? 0 : errors[output] - state->outputs[output];
    }
    name_update(state, errors, weight);
#if NAME_SLIDES
    name_restrain(state, errors);
#endif
    name_cover(state->guards.ranges, state->history[name_index(state, age)].values);
    return status;
}

static inline float name_confidence(const name_t *state, int target) {
#if NAME_CALIBRATES
    return state->confidences[target];
#else
    (void)state;
    (void)target;
    return NAN;
#endif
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
    name_real spread = exists && state->rows > age + NAME_LONGEST_LAG ? row->spread : 0;
    unsigned char accepted[NAME_TARGETS] = {0};
    int any = 0;
    int status = 0;
    for (int t = 0, output = 0, width; t < NAME_TARGETS; output += width, t++) {
        width = name_width(NAME_LABELS(&name_target_table[t]));
        if (name_is_missing(targets[t], NAME_LABELS(&name_target_table[t]))) {
            continue;
        }
        if (!exists || row->known[t]) {
            status |= NAME_REFERENCE_UNUSED;
        } else if (name_accept(state, age, t, output, (name_real)targets[t], spread)) {
            accepted[t] = 1;
            spread = row->jumped && name_contradicts_jump(row, t, output, (name_real)targets[t]) ? 0 : spread;
            any = 1;
        } else {
            status |= NAME_REFERENCE_REJECTED;
        }
    }
    if (!any) {
        return status;
    }
#if NAME_LEARNS
    if (state->learning) {
        status |= spread > 0 ? name_learn_row(state, age, targets, accepted) : NAME_REFERENCE_UNUSED;
    } else {
        status |= NAME_FROZEN;
    }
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
