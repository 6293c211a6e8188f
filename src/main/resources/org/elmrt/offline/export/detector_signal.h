/* ---- The tests of one signal: a channel, or its residual against the others. ---- */

#define NAME_LAGS ${lags}
#define NAME_LEVELS ${levels}
#define NAME_SLOWEST (NAME_LEVELS - 1)
#define NAME_ABS(x) NAME_MATH(fabs)(x)

typedef struct {
    name_real lag_weights[NAME_LAGS], deviation, correlation_rows, resolution, noise, jump_limit;
    name_real level_limits[NAME_LEVELS], noise_limit, season_rows, rests;
} name_baseline_t;

/* Counts and flags are numbers too, here and below, so that the model file's state is one table. */
typedef struct {
    name_real lags[NAME_LAGS], levels[NAME_LEVELS], offset, anchor, from_anchor, usual_noise, widening, lasting;
    name_real step, step_mean, error, noise, score, blind_rows, held_rows;
    name_real settling_rows, measured_rows, measured_mean, measured_variance, measured_noise;
} name_signal_t;

static const name_real name_level_rows[] NAME_FLASH = ${levelRows};

static inline name_real name_max(name_real a, name_real b) {
    return a > b ? a : b;
}

static inline name_real name_min(name_real a, name_real b) {
    return a < b ? a : b;
}

static inline void name_shift_lags(name_signal_t *s, name_real by) {
    for (int k = 0; k < NAME_LAGS; k++) {
        s->lags[k] += by;
    }
}

/* The rate of a running mean that can tell a shift of this size from chance. */
static inline name_real name_evidence_rate(const name_baseline_t *b, name_real shift) {
    const name_real size = shift / b->deviation;
    return name_min(0.25f, size * size / (${stepEvidence} * b->correlation_rows));
}

/* A jump that is not taken back stays as a step, which the lags and the levels leave out. */
static inline name_real name_jump_score(
    name_signal_t *s, const name_baseline_t *b, name_real r, name_real tolerance, int alarmed) {
    const name_real limit = b->jump_limit * tolerance;
    name_real jump = r;
    for (int k = 0; k < NAME_LAGS; k++) {
        jump -= b->lag_weights[k] * s->lags[k];
    }
    if (s->blind_rows > 0) {
        s->blind_rows--;
        name_shift_lags(s, jump - s->step);
        jump = s->step;
    } else if (NAME_ABS(jump - s->step) >= limit) {
        const int lasts = (s->step != 0 || !alarmed) && s->settling_rows == 0 &&
                          NAME_ABS(jump) > name_max(${certain} * limit, b->deviation * tolerance);
        s->step = s->step_mean = lasts ? jump : 0;
    }
    s->error = jump - s->step;
    for (int k = NAME_LAGS - 1; k > 0; k--) {
        s->lags[k] = s->lags[k - 1];
    }
    s->lags[0] = r - s->step;
    if (s->step != 0) {
        s->step_mean += (r - s->step_mean) * name_evidence_rate(b, s->step);
        if (s->step_mean / s->step < ${gone}) {
            name_shift_lags(s, s->step);
            s->step = 0;
        }
    }
    return NAME_ABS(s->step == 0 ? s->error : s->step) / limit;
}

static inline name_real name_level_score(name_signal_t *s, const name_baseline_t *b, name_real r) {
    name_real means = 0;
    s->levels[0] = r;
    for (int k = 1; k < NAME_LEVELS; k++) {
        const name_real bound = NAME_ABS(s->levels[k - 1]) + b->level_limits[k];
        const name_real mean = s->levels[k] + (r - s->levels[k]) / NAME_READ(name_level_rows[k]);
        s->levels[k] = name_max(-bound, name_min(bound, mean));
        means = name_max(means, NAME_ABS(s->levels[k]) / b->level_limits[k]);
    }
    const name_real slowest = NAME_ABS(s->levels[NAME_SLOWEST]) / b->level_limits[NAME_SLOWEST];
    s->lasting = slowest >= (s->lasting != 0 ? ${deadband} : 1);
    means = name_max(means, s->lasting);
    if (means >= 1 || (s->held_rows > 0 && slowest > ${gone})) {
        s->held_rows = ${calmRows};
    } else if (s->held_rows > 0) {
        s->held_rows--;
    }
    return name_max(means, NAME_ABS(r) / b->level_limits[0]);
}

/* Any noise from the trained to the present usual one is normal. */
static inline name_real name_noise_score(const name_signal_t *s, const name_baseline_t *b) {
    const name_real less = b->rests != 0 ? 1 : name_max(1, name_min(s->usual_noise, b->noise) / s->noise);
    return NAME_MATH(log)(name_max(less, s->noise / name_max(s->usual_noise, b->noise))) / b->noise_limit;
}

static inline void name_add_noise(name_signal_t *s, const name_baseline_t *b, name_real change, name_real doubt) {
    const name_real bound = NAME_MATH(exp)(${certain} * b->noise_limit);
    s->noise += (name_min(change, ${noiseClip} * s->noise) - s->noise) / (${noiseRows} * doubt * doubt);
    s->noise = name_min(name_max(s->usual_noise, b->noise) * bound, s->noise);
    s->noise = name_max(name_min(s->usual_noise, b->noise) / bound, s->noise);
}

static inline name_real name_declared_correlation(const name_signal_t *s, const name_baseline_t *b) {
    return name_max(b->correlation_rows, s->usual_noise > ${certain} * ${certain} * b->noise ? ${measuredRows} : 0);
}

static inline int name_is_measuring_level(const name_signal_t *s, const name_baseline_t *b) {
    return s->measured_rows >= 0 &&
           s->measured_rows <= name_max(${measuredRows}, ${knownValues} * name_declared_correlation(s, b));
}

/* What was measured of a declared state replaces what is known, where they differ by more than chance. */
static inline void name_adopt_measured(name_signal_t *s, const name_baseline_t *b) {
    const name_real rows = s->measured_rows;
    if (rows < ${measuredRows} / 4) {
        return;
    }
    const name_real chance = ${gone} * NAME_MATH(sqrt)(${measuredRows} / name_max(${measuredRows}, rows));
    if (NAME_ABS(NAME_MATH(log)(s->measured_noise / s->usual_noise)) > chance * b->noise_limit) {
        s->noise = s->usual_noise = s->measured_noise;
    }
    if (name_is_measuring_level(s, b)) {
        const name_real standard_error = b->deviation * NAME_MATH(sqrt)(b->correlation_rows / rows);
        if (NAME_ABS(s->measured_mean - s->offset) > name_min(chance * b->level_limits[NAME_SLOWEST], 3 * standard_error)) {
            name_shift_lags(s, s->offset - s->measured_mean);
            s->offset = s->measured_mean;
        }
        s->anchor = s->offset;
        s->from_anchor = 0;
        s->widening = NAME_MATH(sqrt)(s->measured_variance) / name_max(b->deviation, b->level_limits[0] / ${limitDeviations});
    }
    s->widening = name_max(s->widening, name_max(s->usual_noise, b->noise) / b->noise);
    s->measured_rows = rows < b->season_rows || name_is_measuring_level(s, b) ? rows : -1;
}

static inline void name_measure(name_signal_t *s, const name_baseline_t *b, name_real signal, name_real change) {
    const name_real rows = ++s->measured_rows, surprise = signal - s->measured_mean;
    s->measured_mean += surprise / rows;
    s->measured_variance += (surprise * (signal - s->measured_mean) - s->measured_variance) / rows;
    s->measured_noise += (change - s->measured_noise) / rows;
    if (s->settling_rows == 0) {
        name_adopt_measured(s, b);
    }
}

/* For NAN, the last score stands. `doubt` is the factor by which an uncertain prediction widens the thresholds. */
static inline void name_judge_signal(
    name_signal_t *s, const name_baseline_t *b, name_real signal, name_real doubt, int alarmed) {
    if (signal != signal) {
        s->blind_rows = name_max(s->blind_rows, 1);
        if (s->settling_rows > 0 && --s->settling_rows == 0) {
            name_adopt_measured(s, b);
        }
        return;
    }
    const name_real r = signal - s->offset, before = s->error;
    const int primed = s->blind_rows == 0;
    s->from_anchor += (signal - s->anchor - s->from_anchor) * name_evidence_rate(b, s->offset - s->anchor);
    const name_real jump = name_jump_score(s, b, r, doubt * s->widening, alarmed);
    const name_real change = primed ? NAME_ABS(s->error - before) + b->resolution : s->noise;
    if (s->settling_rows > 0) {
        if (s->settling_rows-- <= ${measuredRows}) {
            name_measure(s, b, s->offset + r / doubt, change);
        }
        return;
    }
    const name_real few =
        s->measured_rows < 0 ? 1 : 1 + name_declared_correlation(s, b) / name_max(${measuredRows}, s->measured_rows);
    const name_real level = name_level_score(s, b, (r - s->step) / (doubt * s->widening * few));
    name_add_noise(s, b, change, doubt);
    s->score = name_max(name_max(jump, level), name_noise_score(s, b));
    if (s->measured_rows >= 0 && s->score < 1) {
        name_measure(s, b, s->offset + r / doubt, change);
    }
}

static inline void name_take_back(name_signal_t *s, name_real fault) {
    const name_real all = s->offset - s->anchor, followed = name_max(name_min(0, all), name_min(name_max(0, all), fault));
    s->offset -= followed;
    name_shift_lags(s, followed);
    if (s->step * fault < 0) {
        s->step = 0;
        s->blind_rows = NAME_LAGS;
    }
}

/* Whether a shift that was followed has turned out to be a fault, now that the signal is `left` from where it began. */
static inline int name_was_fault(const name_signal_t *s, const name_baseline_t *b, name_real followed, name_real left) {
    const name_real limit = b->level_limits[NAME_SLOWEST];
    const int undone = s->step != 0 ? s->step * followed < 0 : s->score >= 1 && NAME_ABS(followed) > ${deadband} * limit;
    return undone && left < ${gone} * name_min(limit, NAME_ABS(followed));
}

/* Returns how much of the level has turned out to be a fault, which is now mended. */
static inline name_real name_follow_level(name_signal_t *s, const name_baseline_t *b, int allowed) {
    const name_real followed = s->offset - s->anchor;
    if (s->settling_rows > 0 || s->blind_rows > 0) {
        return 0;
    }
    if (allowed && s->score < 1 && s->held_rows == 0 && s->step == 0) {
        s->offset += s->lags[0] / b->season_rows;
    } else if (name_was_fault(s, b, followed, NAME_ABS(s->from_anchor))) {
        name_take_back(s, followed);
        memset(s->levels, 0, sizeof s->levels);
        return followed;
    }
    return 0;
}

static inline void name_follow_noise(name_signal_t *s, const name_baseline_t *b) {
    if (s->settling_rows == 0) {
        s->usual_noise += (s->noise - s->usual_noise) / ${measuredRows};
        s->widening = name_max(s->widening, s->usual_noise / (${certain} * b->noise));
    }
}

static inline void name_declare_signal(name_signal_t *s) {
    s->noise = s->usual_noise;
    s->anchor = s->offset += s->step;
    s->step = s->score = s->held_rows = s->lasting = 0;
    memset(s->levels, 0, sizeof s->levels);
    s->settling_rows = ${settlingRows};
    s->measured_rows = 0;
}

static inline int name_has_lasting_fault(const name_signal_t *s, const name_baseline_t *b) {
    return s->lasting != 0 || (s->step != 0 && s->error != 0) || name_noise_score(s, b) >= 1;
}

static inline void name_suspend(name_signal_t *s, int keep_step) {
    s->blind_rows = NAME_LAGS;
    s->step = keep_step ? s->step : 0;
    s->score = 0;
    s->noise = s->usual_noise;
    memset(s->levels, 0, sizeof s->levels);
}

static inline name_real name_evidence(const name_signal_t *s, name_real deviation, name_real doubt, name_real drift) {
    const name_real shift = NAME_ABS(s->levels[NAME_SLOWEST] + s->step / (doubt * s->widening)) + drift / doubt;
    return name_max(s->score, shift / deviation);
}
