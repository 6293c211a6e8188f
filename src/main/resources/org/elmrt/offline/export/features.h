/* ---- From a row of the history to the features: 1, the regressors and the nodes, times each output basis ---- */

#define NAME_RBF ${rbf}
#define NAME_TANH ${tanh}

static inline int name_index(const name_t *state, int age) {
    const int index = state->newest - age;
    return index < 0 ? index + NAME_CAPACITY : index;
}

/* Lags before the run take its first row; a target's are 0 until the first reference is due. */
static inline void name_gather(const name_t *state, int age, name_real *regressors) {
    const int reach = state->rows - 1 - age;
    for (int i = 0; i < NAME_REGRESSORS; i++) {
        const int source = NAME_READ_INT(name_taps[i].source);
        int lag = NAME_LONGEST_LAG ? NAME_READ_INT(name_taps[i].lag) : 0;
        int due = 1;
        if (NAME_LONGEST_LAG && reach < NAME_LONGEST_LAG) {
            lag = lag < reach ? lag : reach;
            due = reach >= NAME_LABEL_DELAY || source < NAME_INPUT_WIDTH;
        }
        regressors[i] = due ? state->history[name_index(state, age + lag)].values[source] : 0;
    }
}

#if NAME_NODES
/* A hidden weight at the present time: the sum of f(b) w(b). */
static inline name_real name_hidden_weight(const name_real *bases, int row, int node) {
    name_real weight = NAME_READ(name_hidden[row][node]);
    if (NAME_INPUT_BASES > 1) {
        weight *= bases[0];
        for (int b = 1; b < NAME_INPUT_BASES; b++) {
            weight += bases[b] * NAME_READ(name_hidden[b * (NAME_REGRESSORS + 1) + row][node]);
        }
    }
    return weight;
}

/* One regressor's share in a node's argument. */
static inline name_real name_share(name_real regressor, name_real weight) {
    return NAME_RBF ? (regressor - weight) * (regressor - weight) : regressor * weight;
}

static inline name_real name_activate(name_real first_weight, name_real sum) {
#if NAME_RBF
    return NAME_MATH(exp)(first_weight * first_weight * sum * (-(name_real)1 / NAME_REGRESSORS));
#elif NAME_TANH
    return 2 / (1 + NAME_MATH(exp)(-2 * (first_weight + sum))) - 1;
#else
    return 1 / (1 + NAME_MATH(exp)(-(first_weight + sum)));
#endif
}

static inline void name_nodes(const name_real *regressors, const name_real *bases, name_real *nodes) {
    /* At -O2 a compiler vectorises only a loop of whole vectors, so the nodes left over get their own. */
    const int whole = NAME_NODES / NAME_LANES * NAME_LANES;
    name_real sums[NAME_NODES] = {0};
    for (int i = 0; i < NAME_REGRESSORS; i++) {
        for (int k = 0; k < whole; k++) {
            sums[k] += name_share(regressors[i], name_hidden_weight(bases, i + 1, k));
        }
        for (int k = whole; k < NAME_NODES; k++) {
            sums[k] += name_share(regressors[i], name_hidden_weight(bases, i + 1, k));
        }
    }
    for (int k = 0; k < NAME_NODES; k++) {
        nodes[k] = name_activate(name_hidden_weight(bases, 0, k), sums[k]);
    }
}
#endif

static inline void name_features(const name_t *state, int age, name_real *features) {
    name_real bases[NAME_BASES] = {1};
#if NAME_BASES > 1
    name_bases(name_phase(state, age), bases);
#endif
#if NAME_LINEAR_TERMS
    name_real *const regressors = features + 1;
    features[0] = 1;
#else
    name_real regressors[NAME_REGRESSORS];
#endif
    name_gather(state, age, regressors);
#if NAME_NODES
    name_nodes(regressors, bases, features + NAME_LINEAR_TERMS);
#endif
    for (int b = NAME_OUTPUT_BASES - 1; NAME_OUTPUT_BASES > 1 && b >= 0; b--) {
        for (int i = 0; i < NAME_TERMS; i++) {
            features[b * NAME_TERMS + i] = bases[b] * features[i];
        }
    }
    for (int i = NAME_COEFFICIENTS; i < NAME_PADDED; i++) {
        features[i] = 0;
    }
}
