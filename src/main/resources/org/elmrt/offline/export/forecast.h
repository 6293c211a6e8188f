
/* ---- The past, the terms made from it, and the forecasts ---- */

typedef name_h0_real name_real;
#define NAME_MATH NAME_H0_MATH
#define NAME_FLASH NAME_H0_FLASH
#define NAME_READ NAME_H0_READ
#define NAME_READ_INT NAME_H0_READ_INT
#define NAME_LOAD NAME_H0_LOAD

#define NAME_WIDTH ${width} /* encoded values: one per number, one per label */
#define NAME_PROFILES ${profiles}
#define NAME_KEPT_ROWS ${keptRows}
#define NAME_MOST_TERMS ${mostTerms}
#define NAME_CODES ${codeCount}
#define NAME_PERIOD_MILLIS ${periodMillis}LL
#define NAME_WEEK_MILLIS 604800000LL
#define NAME_ENDLESS ${endless}
#define NAME_EACH_LEARNER(DO) ${learners}

/* All in scaled units, but for `believed` and `doubted`. */
struct name_past {
    long long millis; /* of the newest row */
    name_real believed[NAME_VALUES], doubted[NAME_VALUES];
    name_real silences[NAME_WIDTH]; /* rows since the last reading */
    name_real offsets[NAME_WIDTH]; /* how far that lay above its profile */
    name_real rows[NAME_KEPT_ROWS][NAME_WIDTH];
    name_real means[${meanCount}]; /* the profiles, end to end */
    name_real steady[NAME_FORECASTS]; /* each learner's mean variance */
    long seen; /* rows since the profiles began */
    int slots[NAME_PROFILES + 1]; /* the newest row's place in each profile */
    int newest, filling;
};

#define NAME_MEMBER(i, learner) learner##_t learner;
struct name_state {
    NAME_EACH_LEARNER(NAME_MEMBER)
    struct name_past past;
    float deviations[NAME_FORECASTS];
#if NAME_LEARNS
    /* Each horizon's recent errors, which give the deviation while frozen; and its predicted changes that are not yet due. */
    name_real error_variances[NAME_FORECASTS];
    int oldest[NAME_FORECASTS];
    float pending[${pendingCount}];
#endif
};

static const struct name_channel {
    name_real center, gain, low, high;
    int labels;
} name_channels[] NAME_FLASH = {${channels}};
static const struct name_profile {
    name_real rate;
    int source, period, first;
} name_profiles[] NAME_FLASH = {${profileTable}};
/* (value - base) x wave. A track is an encoded value, a profile after those, -1 for zero or -2 for one. */
static const struct name_term {
    int track, lag, base_track, base_lag, turns;
} name_terms[] NAME_FLASH = {${terms}};
static const struct name_horizon {
    name_real usual_change;
    int channel, source, rows, first_term, terms, first_pending;
} name_horizons[] NAME_FLASH = {${horizons}};
static const int name_shapes[] NAME_FLASH = {${shapes}}; /* the profile that each value's stand-ins follow, or -1 */
#if NAME_CODES
static const float name_codes[] NAME_FLASH = {${codes}};
#endif
static const struct name_past name_first_past NAME_FLASH = {${past}};

static inline name_real *name_row(struct name_past *past, int lag) {
    return past->rows[past->newest >= lag ? past->newest - lag : past->newest - lag + NAME_KEPT_ROWS];
}

static inline name_real name_mean(const struct name_past *past, int p, int lag) {
    if (p < 0) {
        return 0;
    }
    const int slot = past->slots[p] - lag;
    return past->means[NAME_READ_INT(name_profiles[p].first) + slot + (slot < 0 ? NAME_READ_INT(name_profiles[p].period) : 0)];
}

static inline void name_move(struct name_past *past, long long rows) {
    past->millis += rows * NAME_PERIOD_MILLIS;
    for (int p = 0; p < NAME_PROFILES; p++) {
        const int period = NAME_READ_INT(name_profiles[p].period);
        const int slot = rows == 1 ? past->slots[p] + 1 : (int)((past->slots[p] + rows) % period);
        past->slots[p] = slot < 0 ? slot + period : slot == period ? 0 : slot;
    }
}

/* Adds a row of stand-ins. */
static inline void name_advance(struct name_past *past) {
    past->newest = past->newest + 1 < NAME_KEPT_ROWS ? past->newest + 1 : 0;
    name_move(past, 1);
    for (int source = 0; source < NAME_WIDTH; source++) {
        name_row(past, 0)[source] = name_mean(past, NAME_READ_INT(name_shapes[source]), 0) + past->offsets[source];
        past->silences[source] += (name_real)(past->silences[source] < NAME_ENDLESS);
    }
}

/* Puts a reading in the newest row, bends the stand-ins before it to meet it, and moves its profiles by them all. */
static inline void name_take(struct name_past *past, int source, name_real value) {
    const name_real silence = past->silences[source];
    const name_real surprise = value - name_row(past, 0)[source];
    name_row(past, 0)[source] = value;
    for (int lag = 1; (name_real)lag < silence && lag < NAME_KEPT_ROWS; lag++) {
        name_row(past, lag)[source] += surprise * (1 - (name_real)lag / silence);
    }
    for (int p = 0; p < NAME_PROFILES; p++) {
        if (NAME_READ_INT(name_profiles[p].source) != source) {
            continue;
        }
        const int period = NAME_READ_INT(name_profiles[p].period);
        const name_real rate = NAME_READ(name_profiles[p].rate);
        name_real *const means = past->means + NAME_READ_INT(name_profiles[p].first);
        const int kept = silence < NAME_KEPT_ROWS ? (int)silence - 1 : NAME_KEPT_ROWS - 1;
        int slot = (past->slots[p] + period - kept % period) % period;
        if (silence > NAME_KEPT_ROWS) {
            const name_real cycles = (silence - NAME_KEPT_ROWS) / (name_real)period;
            const name_real shift = (name_row(past, kept)[source] - means[slot]) * (1 - NAME_MATH(pow)(1 - rate, cycles));
            for (int i = 0; i < period; i++) {
                means[i] += shift;
            }
        }
        const name_real plain = 1 / (name_real)(1 + past->seen / period);
        for (int lag = kept; lag >= 0; lag--, slot = slot + 1 < period ? slot + 1 : 0) {
            means[slot] += (lag == 0 && plain > rate ? plain : rate) * (name_row(past, lag)[source] - means[slot]);
        }
    }
    past->silences[source] = 0;
    past->offsets[source] = value - name_mean(past, NAME_READ_INT(name_shapes[source]), 0);
}

/* A number that jumps far out of range is believed only when the next goes on from it. */
static inline int name_believes(struct name_past *past, int i, name_real value) {
    const name_real low = NAME_READ(name_channels[i].low), high = NAME_READ(name_channels[i].high);
    const name_real span = high - low, close = ${farSpans} * span;
    const name_real outside = low - value > value - high ? low - value : value - high;
    const int confirmed = NAME_MATH(fabs)(value - past->doubted[i]) <= (close > outside / 2 ? close : outside / 2)
        && outside <= (value == past->doubted[i] ? ${absurdSpans} : ${mostSpans}) * span;
    const int believable = span == 0 || outside <= close || NAME_MATH(fabs)(value - past->believed[i]) <= close || confirmed;
    past->believed[i] = believable ? value : past->believed[i];
    past->doubted[i] = believable ? (name_real)NAN : value;
    return believable;
}

static inline int name_add(struct name_past *past, const float *values) {
    int status = past->filling > 0 ? NAME_HISTORY_FILLING : 0;
    past->filling -= past->filling > 0;
    name_advance(past);
    for (int i = 0, source = 0, labels; i < NAME_VALUES; source += labels ? labels : 1, i++) {
        labels = NAME_READ_INT(name_channels[i].labels);
        const name_real value = (name_real)values[i];
        int present = isfinite(value);
#if NAME_CODES
        for (int code = 0; code < NAME_CODES && !labels; code++) {
            present = present && values[i] != NAME_READ(name_codes[code]);
        }
#endif
        if (!present) {
            status |= NAME_INPUT_HELD;
        } else if (labels && value >= 0 && value < (name_real)labels && value == (name_real)(int)value) {
            for (int label = 0; label < labels; label++) {
                name_take(past, source + label, (name_real)(label == (int)value));
            }
        } else if (!labels && name_believes(past, i, value)) {
            name_take(past, source, (value - NAME_READ(name_channels[i].center)) * NAME_READ(name_channels[i].gain));
        } else {
            status |= NAME_INPUT_HELD | NAME_OUT_OF_RANGE;
        }
    }
    past->seen += past->seen < 1000000000L;
    return status;
}

static inline name_real name_cell(struct name_past *past, int track, int lag) {
    if (track < 0) {
        return (name_real)(track == -2);
    }
    if (lag < past->seen) {
        return track < NAME_WIDTH ? name_row(past, lag)[track] : name_mean(past, track - NAME_WIDTH, lag);
    }
    /* Before the first row, the shortest cycle is taken to repeat. */
    lag -= (int)((lag - past->seen) / ${shortestCycle} + 1) * ${shortestCycle};
    const int source = track < NAME_WIDTH ? track : NAME_READ_INT(name_profiles[track - NAME_WIDTH].source);
    return lag < 0 ? (name_real)NAN : name_row(past, lag)[source];
}

static inline void name_compute(struct name_past *past, int forecast, float *terms) {
    const name_real week = (name_real)(past->millis % NAME_WEEK_MILLIS) * ${radiansPerMilli};
    const struct name_term *term = name_terms + NAME_READ_INT(name_horizons[forecast].first_term);
    for (int i = 0; i < NAME_READ_INT(name_horizons[forecast].terms); i++, term++) {
        const name_real difference = name_cell(past, NAME_READ_INT(term->track), NAME_READ_INT(term->lag))
            - name_cell(past, NAME_READ_INT(term->base_track), NAME_READ_INT(term->base_lag));
        const int turns = NAME_READ_INT(term->turns);
        const name_real angle = (name_real)turns * week;
        const name_real wave = !NAME_DATED || turns == 0 ? 1 : turns > 0 ? NAME_MATH(sin)(angle) : NAME_MATH(cos)(angle);
        terms[i] = isnan(difference) ? 0 : (float)(difference * wave);
    }
}

/* The learner of one forecast makes a prediction. Unless it is `fit`, that will not be learned. */
static inline int name_predict(name_t *state, int forecast, int fit, float *change) {
    float terms[NAME_MOST_TERMS] = {0};
    int status = 0;
    name_compute(&state->past, forecast, terms);
#define NAME_PREDICT(i, learner) \
    if (forecast == i) { \
        status = learner##_predict(&state->learner, terms, change); \
        state->learner.history[state->learner.newest].spread *= (name_real)fit; \
    }
    NAME_EACH_LEARNER(NAME_PREDICT)
    return status;
}

/* Notes a predicted change, or NAN. Returns the one that is due. */
static inline float name_swap_pending(name_t *state, int forecast, float change) {
#if NAME_LEARNS
    float *const slot = &state->pending[NAME_READ_INT(name_horizons[forecast].first_pending) + state->oldest[forecast]];
    const float due = *slot;
    *slot = change;
    state->oldest[forecast] = (state->oldest[forecast] + 1) % NAME_READ_INT(name_horizons[forecast].rows);
    return due;
#else
    (void)state, (void)forecast;
    return change;
#endif
}

static inline void name_drop_pending(name_t *state, int forecast, unsigned long missed) {
    for (int i = 0; i < NAME_READ_INT(name_horizons[forecast].rows); i++) {
        name_swap_pending(state, forecast, NAN);
    }
#define NAME_DROP(i, learner) \
    if (forecast == i) { \
        learner##_gap(&state->learner, missed); \
    }
    NAME_EACH_LEARNER(NAME_DROP)
}

static inline void name_restart(name_t *state, unsigned long missed) {
    struct name_past *const past = &state->past;
#if !NAME_DATED
    past->seen = 0;
    for (int i = 0; i < ${meanCount}; i++) {
        past->means[i] = 0;
    }
#endif
    for (int source = 0; source < NAME_WIDTH; source++) {
        past->silences[source] = NAME_ENDLESS;
        past->offsets[source] *= NAME_DATED;
    }
    past->filling = past->filling > ${refillRows} ? past->filling : ${refillRows};
    name_move(past, -NAME_KEPT_ROWS);
    for (int i = 0; i < NAME_KEPT_ROWS; i++) {
        name_advance(past);
    }
    for (int forecast = 0; forecast < NAME_FORECASTS; forecast++) {
        name_drop_pending(state, forecast, missed);
    }
}

static inline void name_skip(name_t *state, long long rows) {
    struct name_past *const past = &state->past;
    if (rows < 0 || (!NAME_DATED && rows >= NAME_KEPT_ROWS)) {
        name_move(past, rows);
        if (rows > 0 || (-rows - 1) * NAME_PERIOD_MILLIS > ${setBackMillis}LL) {
            name_restart(state, rows > 0 ? (unsigned long)rows : 0);
        }
        return;
    }
    /* Only the last rows of a long gap need stand-ins. */
    const long long unfilled = rows > NAME_KEPT_ROWS ? rows - NAME_KEPT_ROWS : 0;
    name_move(past, unfilled);
    for (int source = 0; source < NAME_WIDTH; source++) {
        past->silences[source] += (name_real)unfilled;
    }
    for (long long i = unfilled; i < rows; i++) {
        name_advance(past);
    }
    past->filling = rows > ${reach} && past->filling < ${refillRows} ? ${refillRows} : past->filling;
    for (int forecast = 0; forecast < NAME_FORECASTS; forecast++) {
        float unused;
        if (rows >= NAME_READ_INT(name_horizons[forecast].rows)) {
            name_drop_pending(state, forecast, (unsigned long)rows);
            continue;
        }
        /* Its references come by age, so the rows must keep their places. */
        for (int i = 0; i < rows; i++) {
            name_predict(state, forecast, 0, &unused);
            name_swap_pending(state, forecast, NAN);
        }
    }
}

static inline void name_init(name_t *state) {
#define NAME_INIT(i, learner) \
    learner##_init(&state->learner); \
    state->deviations[i] = 0;
    NAME_EACH_LEARNER(NAME_INIT)
    NAME_LOAD(state->past, name_first_past);
#if NAME_LEARNS
    for (int forecast = 0; forecast < NAME_FORECASTS; forecast++) {
        state->error_variances[forecast] = 0;
        state->oldest[forecast] = 0;
    }
    for (int i = 0; i < ${pendingCount}; i++) {
        state->pending[i] = NAN;
    }
#endif
}

static inline void name_set_time(name_t *state, unsigned long seconds) {
#if NAME_DATED && NAME_PERIOD_MILLIS == NAME_WEEK_MILLIS / 7
    name_skip(state, (long long)(seconds / 86400) - state->past.millis / NAME_PERIOD_MILLIS - 1);
#elif NAME_DATED
    const long long late = 1000LL * (long long)seconds - state->past.millis - NAME_PERIOD_MILLIS;
    if (late > ${onTimeMillis}LL || late < -${onTimeMillis}LL) {
        name_skip(state, (late + (late < 0 ? -(NAME_PERIOD_MILLIS - 1) : NAME_PERIOD_MILLIS) / 2) / NAME_PERIOD_MILLIS);
    }
#else
    (void)state;
    (void)seconds;
#endif
}

static inline void name_gap(name_t *state, unsigned long missed) {
    if (missed > 0) {
        name_skip(state, (long long)missed);
    } else {
        name_restart(state, 0);
    }
}

#if NAME_LEARNS
static inline float name_deviation(const name_t *state, int forecast) {
    return state->deviations[forecast];
}

static inline void name_set_learning(name_t *state, int on) {
#define NAME_SWITCH(i, learner) learner##_set_learning(&state->learner, on);
    NAME_EACH_LEARNER(NAME_SWITCH)
}

/* Draws the learner's deviation toward its mean, and widens it while the lags fill or the target is unread. */
static inline void name_note_deviation(
    name_t *state, int forecast, name_real error, int filling, name_real silence, int learning) {
    const struct name_horizon *const horizon = &name_horizons[forecast];
    const struct name_channel *const target = &name_channels[NAME_READ_INT(horizon->channel)];
    const name_real rows = (name_real)NAME_READ_INT(horizon->rows);
    const name_real usual = NAME_READ(horizon->usual_change) * NAME_READ(horizon->usual_change);
    const name_real span = (NAME_READ(target->high) - NAME_READ(target->low)) * NAME_READ(target->gain);
    name_real *const steady = &state->past.steady[forecast];
    name_real recent = 0;
#define NAME_RECENT(i, learner) recent = forecast == i ? (name_real)learner##_deviation(&state->learner, 0) : recent;
    NAME_EACH_LEARNER(NAME_RECENT)
    recent *= recent;
    name_real *const measured = &state->error_variances[forecast];
    const name_real most = ${mostVariances} * (*measured > recent ? *measured : recent);
    *measured += error != error ? 0 : ((error * error < most ? error * error : most) - *measured) / ${errorRows};
    recent = !learning && *measured > recent ? *measured : recent;
    *steady += filling || silence > 0 ? 0 : (recent - *steady) / (${steadyHorizons} * rows);
    name_real variance = *steady + (recent - *steady) / (1 + rows / ${steadyHorizons});
    variance = !learning && recent > variance ? recent : variance;
    variance = filling && variance < usual ? usual : variance;
    variance += usual * silence / rows < span * span ? usual * silence / rows : span * span;
    state->deviations[forecast] = (float)(NAME_MATH(sqrt)(variance) / NAME_READ(target->gain));
}
#endif

static inline int name_forecast(name_t *state, const float *values, float *forecasts) {
    struct name_past *const past = &state->past;
    int status = name_add(past, values);
    const int filling = (status & NAME_HISTORY_FILLING) != 0;
    for (int forecast = 0; forecast < NAME_FORECASTS; forecast++) {
        const struct name_horizon *const horizon = &name_horizons[forecast];
        const struct name_channel *const target = &name_channels[NAME_READ_INT(horizon->channel)];
        const int source = NAME_READ_INT(horizon->source);
        const int rows = NAME_READ_INT(horizon->rows);
        const name_real silence = past->silences[source];
        const name_real newest = name_row(past, 0)[source];
        const float came = silence > 0 ? NAN : (float)(newest - name_row(past, rows)[source]);
        float change;
#define NAME_LEARN(i, learner) \
    status |= forecast == i ? learner##_learn_late(&state->learner, rows - 1, &came) & NAME_REFERENCE_REJECTED : 0;
        NAME_EACH_LEARNER(NAME_LEARN)
        status |= name_predict(state, forecast, !filling && silence == 0, &change);
        forecasts[forecast] = (float)(NAME_READ(target->center) + (newest + (name_real)change) / NAME_READ(target->gain));
#if NAME_LEARNS
        const float due = name_swap_pending(state, forecast, filling || silence > 0 ? NAN : change);
        name_note_deviation(state, forecast, (name_real)(came - due), filling, silence, !(status & NAME_FROZEN));
#endif
    }
    return status;
}

#endif
