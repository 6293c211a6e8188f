/* ---- The model's shape, its state, and the relations among its channels. ---- */

#define NAME_WIDTH ${width} /* encoded inputs: one per number, one per label */
#define NAME_WATCHED ${watched}
#define NAME_RELATIONS ${relations}
#define NAME_VIEWS ${views}
#define NAME_MOST_FEATURES ${mostFeatures}

/* A value now, the one before, and running means; and the rows until each can be relied on. */
typedef struct {
    name_real started, values[NAME_VIEWS], waits[NAME_VIEWS];
} name_views_t;

typedef struct {
    name_real last, still_rows, rest_rows, accepted_square, earlier_square, season_offset, moving_rows, unrelated_rows;
    name_signal_t own;
} name_channel_t;

/* What one sample leaves for its later steps. */
typedef struct {
    name_real value, residual, learned, doubt, related_score, wear_score;
    int novel, steady;
} name_row_t;

struct name_state {
    struct {
        name_real declaring, score;
        name_views_t views[NAME_WIDTH];
        name_channel_t channels[NAME_WATCHED];
#if NAME_RELATIONS
        name_signal_t related[NAME_RELATIONS];
        /* Per relation its weights, then each column of U above the diagonal with that column's D, then the
           weights as trained or declared. */
        name_real readouts[${readoutNumbers}];
#endif
    } kept;
    name_row_t rows[NAME_WATCHED];
    name_real blame[NAME_WIDTH];
    unsigned char suspect[NAME_WIDTH], unsteady[NAME_WIDTH];
    int learning;
};

typedef struct {
    name_baseline_t own;
    name_real center, gain, least_season, still_limit, rest_value;
    int rests, wanders, input, column, relation; /* -1 for none */
} name_watched_t;

static const name_real name_start[] NAME_FLASH = {${start}};
typedef char name_start_fills_the_state[sizeof name_start == sizeof((name_t *)0)->kept ? 1 : -1];
static const name_watched_t name_watched[] NAME_FLASH = {${watchedTable}};
static const int name_label_counts[] NAME_FLASH = {${labelCounts}};
static const name_real name_view_rows[] NAME_FLASH = ${viewRows};
#define NAME_CODES ${codeCount}
#if NAME_CODES
static const float name_codes[] NAME_FLASH = {${codes}};
#endif

static inline void name_push(name_views_t *v, name_real value) {
    const int missing = value != value, started = v->started != 0;
    v->values[1] = v->values[0];
    v->values[0] = missing ? v->values[0] : value;
    for (int view = 0; view < NAME_VIEWS; view++) {
        const name_real rows = NAME_READ(name_view_rows[view]);
        if (!started) {
            v->values[view] = missing ? 0 : value;
            v->waits[view] = missing ? 1 : ${viewSettling} * rows;
            continue;
        }
        if (view > 1) {
            v->values[view] += (v->values[0] - v->values[view]) / rows;
        }
        const name_real wait = v->waits[view] + name_min(rows, ${viewSettling});
        v->waits[view] = missing ? name_min(wait, ${viewSettling} * rows) + 1 : name_max(0, v->waits[view] - 1);
    }
    v->started = started || !missing;
}

#if NAME_RELATIONS
typedef struct {
    name_baseline_t baseline;
    name_real usual_leverage, declared_variance;
    int regressors, nodes, first_source, first_weight, readout;
} name_relation_t;

static const name_relation_t name_relations[] NAME_FLASH = {${relationTable}};
/* An encoded input times NAME_VIEWS, plus a view. */
static const int name_regressors[] NAME_FLASH = {${sources}};
static const name_real name_hidden[] NAME_FLASH = {${hidden}};

static inline int name_partner(const name_relation_t *r, int regressor) {
    return NAME_READ_INT(name_regressors[r->first_source + regressor]) / NAME_VIEWS;
}

static inline int name_accepted_at(const name_relation_t *r) {
    const int n = 1 + r->regressors + r->nodes;
    return r->readout + n + n * (n + 1) / 2;
}

/* Writes f = U'g of the features g, and what learning has added to the prediction. Returns the residual, or NAN while a
   regressor cannot be relied on. */
static inline name_real name_residual(
    const name_t *state, const name_relation_t *r, name_real value, name_real *f, name_real *leverage, name_real *learned) {
    const int n = 1 + r->regressors + r->nodes;
    const name_real *weights = state->kept.readouts + r->readout, *u = weights + n;
    const name_real *accepted = state->kept.readouts + name_accepted_at(r);
    name_real g[NAME_MOST_FEATURES];
    *leverage = *learned = 0;
    g[0] = 1;
    for (int i = 0; i < r->regressors; i++) {
        const int source = NAME_READ_INT(name_regressors[r->first_source + i]);
        const name_views_t *v = &state->kept.views[source / NAME_VIEWS];
        if (value != value || v->started == 0 || v->waits[source % NAME_VIEWS] != 0) {
            return NAN;
        }
        g[1 + i] = v->values[source % NAME_VIEWS];
    }
    for (int node = 0; node < r->nodes; node++) {
        name_real argument = 0;
        for (int i = 0; i <= r->regressors; i++) {
            argument += NAME_READ(name_hidden[r->first_weight + i * r->nodes + node]) * g[i];
        }
        g[1 + r->regressors + node] = NAME_MATH(tanh)(argument);
    }
    for (int j = 0; j < n; u += ++j) {
        f[j] = g[j];
        for (int i = 0; i < j; i++) {
            f[j] += u[i] * g[i];
        }
        *leverage += u[j] * f[j] * f[j];
        *learned += (weights[j] - accepted[j]) * g[j];
        value -= weights[j] * g[j];
    }
    return value;
}

/* Bierman's update of P = U D U', and weights += Pg e / (forgetting + g'Pg). */
static inline void name_update(name_real *weights, int n, const name_real *f, name_real error, int seasonal) {
    const name_real forgetting = seasonal ? ${forgetting} : 1;
    name_real gain[NAME_MOST_FEATURES], alpha = forgetting, *u = weights + n;
    for (int j = 0; j < n; u += ++j) {
        const name_real before = alpha;
        gain[j] = u[j] * f[j];
        alpha += gain[j] * f[j];
        u[j] *= before / (alpha * forgetting);
        u[j] = seasonal ? name_min(u[j], ${varianceCap}) : u[j];
        for (int i = 0; i < j; i++) {
            const name_real old = u[i];
            u[i] -= f[j] / before * gain[i];
            gain[i] += old * gain[j];
        }
    }
    for (int j = 0; j < n; j++) {
        weights[j] += gain[j] * error / alpha;
    }
}
#endif
