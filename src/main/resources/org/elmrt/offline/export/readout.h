/* ---- The linear readout and its recursive least-squares update ---- */

#if NAME_LEARNS
#define NAME_FORGETTING ${forgetting}
#define NAME_BIAS_DRIFT ${biasDrift}
#define NAME_VARIANCE_CAP ${varianceCap}

/* The count is a whole number of vectors. */
static inline name_real name_dot(const name_real *a, const name_real *b, int count) {
    name_real sums[NAME_LANES] = {0};
    for (const name_real *end = a + count; a < end; a += NAME_LANES, b += NAME_LANES) {
        for (int lane = 0; lane < NAME_LANES; lane++) {
            sums[lane] += a[lane] * b[lane];
        }
    }
    for (int lane = 1; lane < NAME_LANES; lane++) {
        sums[0] += sums[lane];
    }
    return sums[0];
}

/* Keeps U'g for name_correct. Returns 1 + g'Pg, a prediction's variance over the noise's. */
static inline name_real name_project(name_t *state, const name_real *features) {
    name_real spread = 1;
    const name_real *column = state->upper;
    for (int j = 0; j < NAME_COEFFICIENTS; column += NAME_HEIGHT(j), j++) {
        name_real f = name_dot(column, features, NAME_HEIGHT(j));
        if (NAME_LANES == 1) {
            f += features[j];
        }
        state->projection[j] = f;
        spread += state->diagonal[j] * f * f;
    }
    return spread;
}

/* Writes the outputs for the row of this age, and returns its 1 + g'Pg. */
static inline name_real name_evaluate(name_t *state, int age, name_real *outputs) {
    name_real features[NAME_PADDED];
    name_features(state, age, features);
    for (int output = 0; output < NAME_OUTPUTS; output++) {
        outputs[output] = name_dot(state->weights[output], features, NAME_PADDED);
    }
    return name_project(state, features);
}

static inline name_real name_capped(name_real variance) {
    return variance < NAME_VARIANCE_CAP ? variance : NAME_VARIANCE_CAP;
}

/* Bierman's form of P = (P - Pg g'P / a) / forgetting and weights += Pg error / a, with a = forgetting + g'Pg. */
static inline void name_correct(name_t *state, const name_real *errors, name_real forgetting) {
    const name_real growth = 1 / forgetting;
    name_real gain[NAME_PADDED] = {0};
    name_real alpha = forgetting;
    name_real inverse = growth;
    name_real *u = state->upper;
    for (int j = 0; j < NAME_COEFFICIENTS; j++) {
        const name_real f = state->projection[j];
        const name_real v = state->diagonal[j] * f;
        const name_real pull = -f * inverse;
        const name_real grown = alpha * growth;
        alpha += f * v;
        inverse = 1 / alpha;
        state->diagonal[j] = name_capped(state->diagonal[j] * (grown * inverse));
        for (name_real *k = gain; k < gain + NAME_HEIGHT(j); k += NAME_LANES, u += NAME_LANES) {
            for (int lane = 0; lane < NAME_LANES; lane++) {
                const name_real before = u[lane];
                u[lane] = before + pull * k[lane];
                k[lane] += v * before;
            }
        }
        if (NAME_LANES == 1) {
            gain[j] = v;
        }
    }
    for (int output = 0; output < NAME_OUTPUTS; output++) {
        const name_real step = errors[output] * inverse;
        for (int j = 0; j < NAME_PADDED; j++) {
            state->weights[output][j] += step * gain[j];
        }
    }
}

static inline void name_update(name_t *state, const name_real *errors) {
    name_correct(state, errors, NAME_FORGETTING);
    /* U's first column is (1, 0, ...), so this adds to the first weight's variance alone. */
    state->diagonal[0] = name_capped(state->diagonal[0] + NAME_BIAS_DRIFT);
}

static inline void name_load_readout(name_t *state) {
    const name_real *next = name_factors;
    for (int j = 0; j < NAME_COEFFICIENTS; next += j + 1, j++) {
        for (int i = 0; i < NAME_HEIGHT(j); i++) {
            state->upper[NAME_COLUMN(j) + i] = i < j ? NAME_READ(next[i]) : (name_real)(i == j);
        }
        state->diagonal[j] = NAME_READ(next[j]);
    }
    for (int output = 0; output < NAME_OUTPUTS; output++) {
        state->noise[output] = NAME_READ(name_noise[output]);
        for (int j = 0; j < NAME_COEFFICIENTS; j++) {
            state->weights[output][j] = NAME_READ(name_weights[output][j]);
        }
    }
}

#define NAME_NOISE(state, output) ((state)->noise[output])
#else
/* Writes the outputs for the row of this age. Without P, their variance is taken to be the noise's. */
static inline name_real name_evaluate(const name_t *state, int age, name_real *outputs) {
    name_real features[NAME_PADDED];
    name_features(state, age, features);
    for (int output = 0; output < NAME_OUTPUTS; output++) {
        name_real sum = 0;
        for (int j = 0; j < NAME_COEFFICIENTS; j++) {
            sum += NAME_READ(name_weights[output][j]) * features[j];
        }
        outputs[output] = sum;
    }
    return 1;
}

#define NAME_NOISE(state, output) NAME_READ(name_noise[output])
#endif
