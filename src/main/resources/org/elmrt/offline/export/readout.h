/* ---- The linear readout and its recursive least-squares update ---- */

/* How many outputs a target has in use: one for a number, else one per label. */
static inline int name_output_count(const name_t *state, int t) {
#if NAME_EXTRA_LABELS
    return state->guards.classes[t];
#else
    (void)state;
    return name_width(NAME_LABELS(&name_target_table[t]));
#endif
}

/* A target's trained outputs start at `first`. Those of later labels follow all the trained ones. */
static inline int name_output(int t, int first, int label) {
    const int width = name_width(NAME_LABELS(&name_target_table[t]));
    return !NAME_EXTRA_LABELS || label < width ? first + label : NAME_OUTPUTS + t * NAME_EXTRA_LABELS + label - width;
}

#if NAME_LEARNS
#define NAME_FORGETTING ${forgetting}
#define NAME_BIAS_DRIFT ${biasDrift}
#define NAME_VARIANCE_CAP ${varianceCap}
#define NAME_NOISE_RATE ${noiseRate}
#define NAME_LEAST_NOISE ${leastNoise}

/* P = U D U', and U'g for the features g last projected. */
struct name_factors {
    name_real *upper;
    name_real *diagonal;
    name_real *projection;
    int size;
};

static inline struct name_factors name_long_factors(name_t *state) {
    const struct name_factors factors = {state->upper, state->diagonal, state->projection, NAME_COEFFICIENTS};
    return factors;
}

/* At -O3, GCC would unroll a loop over the lanes first and vectorise the loop around it, at about half the speed. */
#if NAME_LANES > 1 && defined(__GNUC__) && __GNUC__ >= 8 && !defined(__clang__)
#define NAME_AS_ONE_VECTOR _Pragma("GCC unroll 1")
#else
#define NAME_AS_ONE_VECTOR
#endif

/* The count is a whole number of vectors. */
static inline name_real name_dot(const name_real *a, const name_real *b, int count) {
    name_real sums[NAME_LANES] = {0};
    for (const name_real *end = a + count; a < end; a += NAME_LANES, b += NAME_LANES) {
        NAME_AS_ONE_VECTOR for (int lane = 0; lane < NAME_LANES; lane++) {
            sums[lane] += a[lane] * b[lane];
        }
    }
    for (int lane = 1; lane < NAME_LANES; lane++) {
        sums[0] += sums[lane];
    }
    return sums[0];
}

/* Keeps U'g for the update. Returns g'Pg, by which a prediction's variance exceeds the noise's. */
static inline name_real name_project(struct name_factors factors, const name_real *features) {
    name_real leverage = 0;
    const name_real *column = factors.upper;
    for (int j = 0; j < factors.size; column += NAME_HEIGHT(j), j++) {
        name_real f = name_dot(column, features, NAME_HEIGHT(j));
        if (NAME_LANES == 1) {
            f += features[j];
        }
        factors.projection[j] = f;
        leverage += factors.diagonal[j] * f * f;
    }
    return leverage;
}

/* Bierman's form of P = (P - Pg g'P / a) / forgetting, with a = noise + g'Pg. Adds Pg to `gain`, and returns 1 / a. */
static inline name_real name_update_factors(
    struct name_factors factors, name_real noise, name_real forgetting, name_real cap, name_real *gain) {
    const name_real growth = 1 / forgetting;
    name_real alpha = noise;
    name_real inverse = 1 / noise;
    name_real *u = factors.upper;
    for (int j = 0; j < factors.size; j++) {
        const name_real f = factors.projection[j];
        const name_real v = factors.diagonal[j] * f;
        const name_real pull = -f * inverse;
        const name_real grown = alpha * growth;
        alpha += f * v;
        inverse = 1 / alpha;
        const name_real variance = factors.diagonal[j] * (grown * inverse);
        factors.diagonal[j] = variance < cap ? variance : cap;
        for (name_real *k = gain; k < gain + NAME_HEIGHT(j); k += NAME_LANES, u += NAME_LANES) {
            NAME_AS_ONE_VECTOR for (int lane = 0; lane < NAME_LANES; lane++) {
                const name_real before = u[lane];
                u[lane] = before + pull * k[lane];
                k[lane] += v * before;
            }
        }
        if (NAME_LANES == 1) {
            gain[j] = v;
        }
    }
    return inverse;
}

/* weights += Pg error / a, for a row that counts as `weight` rows. */
static inline void name_correct(name_t *state, const name_real *errors, name_real forgetting, name_real weight) {
    name_real gain[NAME_PADDED] = {0};
    const name_real inverse =
        name_update_factors(name_long_factors(state), forgetting / weight, forgetting, NAME_VARIANCE_CAP, gain);
    for (int output = 0; output < NAME_ALL_OUTPUTS; output++) {
        const name_real step = errors[output] * inverse;
        for (int j = 0; j < NAME_PADDED; j++) {
            state->weights[output][j] += step * gain[j];
        }
    }
}

static inline void name_update(name_t *state, const name_real *errors, name_real weight) {
    name_correct(state, errors, NAME_FORGETTING, weight);
    /* U's first column is (1, 0, ...), so this adds to the first weight's variance alone. */
    const name_real drifted = state->diagonal[0] + NAME_BIAS_DRIFT;
    state->diagonal[0] = drifted < NAME_VARIANCE_CAP ? drifted : NAME_VARIANCE_CAP;
}

/* Reads each column of U above its diagonal, and returns where they end. */
static inline const name_real *name_load_upper(struct name_factors factors, const name_real *next) {
    for (int j = 0; j < factors.size; next += j, j++) {
        for (int i = 0; i < NAME_HEIGHT(j); i++) {
            factors.upper[NAME_COLUMN(j) + i] = i < j ? NAME_READ(next[i]) : (name_real)(i == j);
        }
    }
    return next;
}

static inline void name_load_readout(name_t *state) {
    name_load_upper(name_long_factors(state), name_first_upper);
    for (int j = 0; j < NAME_COEFFICIENTS; j++) {
        state->diagonal[j] = NAME_READ(name_first_diagonal[j]);
    }
    for (int output = 0; output < NAME_ALL_OUTPUTS; output++) {
        state->noise[output] = NAME_READ(name_first_noise[output]);
        for (int j = 0; j < NAME_COEFFICIENTS; j++) {
            state->weights[output][j] = NAME_READ(name_weights[output][j]);
        }
    }
}
#endif
