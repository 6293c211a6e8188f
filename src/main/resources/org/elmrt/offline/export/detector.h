/* ---- One sample's steps: each channel alone, then among the others, the blame, and learning. ---- */

static inline name_real name_still_score(const name_channel_t *c, const name_watched_t *w) {
    return w->still_limit == 0 || c->still_rows < 0 ? 0 : name_min(${mostStillScore}, c->still_rows / w->still_limit);
}

static inline int name_is_stopped(const name_channel_t *c, const name_watched_t *w) {
    return c->rest_rows > 0 && c->rest_rows == w->still_limit;
}

static inline name_real name_season(const name_channel_t *c, const name_watched_t *w) {
    return NAME_ABS(c->own.offset - c->season_offset) + (c->moving_rows > 0 ? w->least_season : 0);
}

static inline name_real name_drift(const name_signal_t *s) {
    return NAME_ABS(s->offset - s->anchor);
}

/* Keeps the two greatest sizes. */
static inline void name_rank(name_real *greatest, name_real size) {
    greatest[1] = name_max(greatest[1], name_min(greatest[0], size));
    greatest[0] = name_max(greatest[0], size);
}

static inline long name_judge_alone(name_t *state, const float *inputs, int alarmed) {
    long status = 0;
    for (int i = 0, column = 0, index = 0; i < NAME_INPUTS; i++) {
        const int labels = NAME_READ_INT(name_label_counts[i]);
        const float x = inputs[i];
        int present = labels > 0 ? x >= 0 && x < (float)labels && x == (float)(int)x : x - x == 0;
#if NAME_CODES
        for (int code = 0; code < NAME_CODES && labels == 0; code++) {
            present &= x != NAME_READ(name_codes[code]);
        }
#endif
        status |= present ? 0 : NAME_INPUT_HELD;
        for (int label = 0; label < labels; label++) {
            name_push(&state->kept.views[column++], present ? (name_real)(x == (float)label) : NAN);
        }
        if (labels > 0) {
            continue;
        }
        name_watched_t w;
        NAME_LOAD(w, name_watched[index]);
        name_channel_t *c = &state->kept.channels[index];
        name_row_t *row = &state->rows[index++];
        row->value = present ? name_max(-${mostSpans}, name_min(${mostSpans}, (x - w.center) * w.gain)) : NAN;
        const int rests = w.rests && NAME_ABS(row->value - w.rest_value) <= w.own.resolution;
        c->rest_rows = rests ? name_min(c->rest_rows + 1, w.still_limit) : present ? 0 : c->rest_rows;
        if (rests || (present && row->value != c->last)) {
            c->last = row->value;
            c->still_rows = 0;
        } else if (c->still_rows >= 0) {
            c->still_rows++;
        }
        if (name_still_score(c, &w) >= 1 || c->still_rows < 0) {
            row->value = NAN;
            name_suspend(&c->own, !present);
        }
        name_judge_signal(&c->own, &w.own, row->value, 1, alarmed);
        const int jumped = c->own.step != 0 && c->own.error == 0 && c->own.blind_rows == 0;
        name_push(&state->kept.views[column++], jumped ? NAN : row->value);
    }
    return status;
}

/* Returns whether the channel passes every test but that for a slow drift. */
static inline int name_judge_among(
    name_t *state, int index, const name_watched_t *w, name_real season, name_real shift, int alarmed) {
    name_channel_t *c = &state->kept.channels[index];
    name_row_t *row = &state->rows[index];
    const name_real wear = c->own.widening * w->own.level_limits[NAME_SLOWEST] + ${wearShare} * shift;
    row->related_score = 0;
    row->wear_score = w->wanders ? 0 : name_drift(&c->own) / wear;
#if NAME_RELATIONS
    if (w->relation >= 0) {
        name_relation_t r;
        name_real f[NAME_MOST_FEATURES], leverage;
        NAME_LOAD(r, name_relations[w->relation]);
        name_signal_t *s = &state->kept.related[w->relation];
        row->residual = name_residual(state, &r, row->value, f, &leverage, &row->learned);
        int present = row->value == row->value;
        for (int i = 0; i < r.regressors; i++) {
            const name_views_t *v = &state->kept.views[name_partner(&r, i)];
            present &= v->started != 0 && v->waits[0] == 0;
        }
        if (row->residual != row->residual && s->settling_rows > 0 && present) {
            return c->own.score < 1; /* a declaration waits for the means */
        }
        /* While the means only settle after a break, nothing has shown that a fault is over. */
        const int stale = row->residual != row->residual && !(present && name_has_lasting_fault(s, &r.baseline));
        c->unrelated_rows = stale ? name_min(c->unrelated_rows + 1, ${staleRows}) : 0;
        if (c->unrelated_rows == ${staleRows}) {
            name_suspend(s, 0);
        }
        row->doubt = NAME_MATH(sqrt)(1 + r.baseline.correlation_rows * name_max(0, leverage - r.usual_leverage));
        row->novel = leverage > r.usual_leverage;
        name_judge_signal(s, &r.baseline, row->residual, row->doubt, alarmed);
        if (row->residual == row->residual) {
            const name_real most = 2 * s->widening * r.baseline.level_limits[NAME_SLOWEST];
            const name_real size = name_min(NAME_ABS(row->residual + row->learned), most);
            c->accepted_square += (size * size - c->accepted_square) / NAME_READ(name_level_rows[NAME_SLOWEST]);
            c->earlier_square += (size * size - c->earlier_square) / ${measuredRows};
        }
        const name_real allowed = r.baseline.level_limits[NAME_SLOWEST] + ${freeDrift} + ${seasonShare} * season;
        const name_real alone = name_drift(&c->own) / (w->least_season + ${freeDrift} + ${seasonShare} * shift);
        const name_real creep = name_max(name_drift(s), NAME_ABS(s->offset - s->anchor + s->levels[NAME_SLOWEST]));
        row->related_score = name_max(s->score, name_max(creep / allowed, alone));
        for (int i = 0; i < r.regressors; i++) {
            state->unsteady[name_partner(&r, i)] |= s->score >= 1;
        }
        return c->own.score < 1 && s->score < 1;
    }
#endif
    (void)w, (void)season, (void)shift, (void)alarmed;
    return c->own.score < 1;
}

static inline name_real name_score(const name_t *state, int index, const name_watched_t *w) {
    const name_channel_t *c = &state->kept.channels[index];
    const name_row_t *row = &state->rows[index];
    return name_max(name_max(name_still_score(c, w), row->wear_score), name_max(c->own.score, row->related_score));
}

static inline void name_add_blame(name_t *state, int index, const name_watched_t *w, name_real shift) {
    const name_channel_t *c = &state->kept.channels[index];
    state->suspect[w->column] |= name_score(state, index, w) >= 1;
    const name_real seasonal = w->least_season + ${seasonShare} * name_max(0, shift - w->least_season);
    const name_real drift = name_drift(&c->own) / seasonal;
    const name_real own = name_max(name_evidence(&c->own, w->own.deviation, 1, 0), 4 * name_max(c->own.score, drift));
    const int stuck = name_still_score(c, w) >= 1 || (state->kept.score >= ${certain} && name_is_stopped(c, w));
    state->blame[w->column] += stuck ? ${stillBlame} : ${ownBlame} * NAME_MATH(log)(1 + own * own / 4);
#if NAME_RELATIONS
    if (w->relation >= 0) {
        name_relation_t r;
        NAME_LOAD(r, name_relations[w->relation]);
        const name_row_t *row = &state->rows[index];
        const name_signal_t *s = &state->kept.related[w->relation];
        const name_real evidence = name_evidence(s, r.baseline.deviation, row->doubt, name_drift(s));
        state->blame[w->column] += NAME_MATH(log)(1 + evidence);
        for (int i = 0; i < r.regressors; i++) {
            const int partner = name_partner(&r, i);
            int first = 1;
            for (int k = 0; k < i; k++) {
                first &= name_partner(&r, k) != partner;
            }
            state->suspect[partner] |= row->related_score >= 1;
            state->blame[partner] += first ? ${partnerBlame} * (NAME_MATH(log)(1 + evidence * row->doubt) - 1) : 0;
        }
    }
#endif
}

static inline int name_most_to_blame(name_t *state, const name_real *shifts) {
    name_watched_t w;
    int input = 0, column = -1;
    memset(state->blame, 0, sizeof state->blame);
    memset(state->suspect, 0, sizeof state->suspect);
    for (int index = 0; index < NAME_WATCHED; index++) {
        NAME_LOAD(w, name_watched[index]);
        if (state->kept.score >= 1) {
            name_add_blame(state, index, &w, shifts[name_drift(&state->kept.channels[index].own) == shifts[0]]);
        } else {
            state->suspect[w.column] = name_score(state, index, &w) == state->kept.score;
        }
    }
    for (int index = 0; index < NAME_WATCHED; index++) {
        NAME_LOAD(w, name_watched[index]);
        if (state->suspect[w.column] && (column < 0 || state->blame[w.column] > state->blame[column])) {
            column = w.column;
            input = w.input;
        }
    }
    return input;
}

/* Whether no failed test puts the channel in doubt, or any that it follows. */
static inline int name_is_sound(const name_t *state, const name_watched_t *w) {
    int sound = !state->unsteady[w->column];
#if NAME_RELATIONS
    if (w->relation >= 0) {
        name_relation_t r;
        NAME_LOAD(r, name_relations[w->relation]);
        for (int i = 0; i < r.regressors; i++) {
            sound &= !state->unsteady[name_partner(&r, i)];
        }
    }
#endif
    return sound;
}

#if NAME_RELATIONS
/* Unlearns a slow fault that was taken for a season, if that is why the relation now fails. */
static inline void name_note_repair(name_t *state, int index, const name_watched_t *w) {
    name_channel_t *c = &state->kept.channels[index];
    name_row_t *row = &state->rows[index];
    if (w->relation < 0 || row->residual != row->residual) {
        return;
    }
    name_relation_t r;
    NAME_LOAD(r, name_relations[w->relation]);
    name_signal_t *s = &state->kept.related[w->relation];
    const name_real fault = row->learned + s->offset;
    const name_real left = NAME_MATH(sqrt)(name_max(0, c->accepted_square - r.baseline.deviation * r.baseline.deviation));
    if (c->accepted_square < ${gone} * ${gone} * c->earlier_square && name_was_fault(s, &r.baseline, fault, left)) {
        name_real *readouts = state->kept.readouts;
        memcpy(readouts + r.readout, readouts + name_accepted_at(&r), (size_t)(1 + r.regressors + r.nodes) * sizeof *readouts);
        name_suspend(s, 0);
        s->offset = s->anchor = s->from_anchor = 0;
        name_take_back(&c->own, fault);
        row->residual = NAN;
    }
}
#endif

static inline void name_learn(name_t *state, int index, const name_watched_t *w, int seasonal, int blamed, int learning) {
    const int sound = name_is_sound(state, w);
    name_channel_t *c = &state->kept.channels[index];
    const int in_season = learning && seasonal && c->moving_rows > 0;
    if (learning) {
        if (c->own.step == 0 || !w->wanders) {
            name_follow_level(&c->own, &w->own, !blamed || state->rows[index].steady);
        }
        c->moving_rows = name_max(0, c->moving_rows - 1);
        if (NAME_ABS(c->own.offset - c->season_offset) > w->least_season) {
            c->season_offset = c->own.offset;
            c->moving_rows = NAME_MATH(floor)(${seasonLength} * w->own.season_rows);
        }
    }
    if (in_season && sound) {
        name_follow_noise(&c->own, &w->own);
    }
#if NAME_RELATIONS
    const name_row_t *row = &state->rows[index];
    if (w->relation >= 0 && row->residual == row->residual) {
        name_relation_t r;
        NAME_LOAD(r, name_relations[w->relation]);
        name_signal_t *s = &state->kept.related[w->relation];
        if (s->settling_rows > 0 || (sound && learning && (in_season || row->novel))) {
            name_real f[NAME_MOST_FEATURES], leverage, learned;
            const name_real error = name_residual(state, &r, row->value, f, &leverage, &learned) - s->offset;
            name_update(state->kept.readouts + r.readout, 1 + r.regressors + r.nodes, f, error, in_season);
            name_follow_noise(s, &r.baseline);
        }
        if (learning && s->step == 0) {
            name_take_back(&c->own, name_follow_level(s, &r.baseline, sound));
        }
        if (in_season) {
            s->from_anchor -= s->offset - s->anchor;
            s->anchor = s->offset;
        }
        if (name_is_measuring_level(s, &r.baseline)) {
            name_real *accepted = state->kept.readouts + name_accepted_at(&r);
            memcpy(accepted, state->kept.readouts + r.readout, (size_t)(1 + r.regressors + r.nodes) * sizeof *accepted);
            accepted[0] += s->offset;
        }
    }
#endif
}

static inline long name_judge(name_t *state, const float *inputs, name_result_t *result) {
    const int alarmed = state->kept.score >= 1;
    long status = state->learning ? 0 : NAME_FROZEN;
    name_watched_t w;
    name_real seasons[2] = {0, 0}, shifts[2] = {0, 0};
    int moving = 0, stopped = 0;
    for (int index = 0; index < NAME_WATCHED; index++) {
        status |= state->kept.channels[index].own.settling_rows > 0 ? NAME_SETTLING : 0;
    }
#if NAME_RELATIONS
    int as_accepted = 1;
    for (int index = 0; index < NAME_WATCHED; index++) {
        const int relation = NAME_READ_INT(name_watched[index].relation);
        if (relation >= 0) {
            const name_signal_t *s = &state->kept.related[relation];
            const name_real limit = s->widening * NAME_READ(name_relations[relation].baseline.level_limits[NAME_SLOWEST]);
            status |= s->settling_rows > 0 ? NAME_SETTLING : 0;
            as_accepted &= NAME_MATH(sqrt)(state->kept.channels[index].accepted_square) < limit;
        }
    }
#endif
    status |= name_judge_alone(state, inputs, alarmed);
    for (int index = 0; index < NAME_WATCHED; index++) {
        NAME_LOAD(w, name_watched[index]);
        stopped |= name_is_stopped(&state->kept.channels[index], &w);
        moving += state->kept.channels[index].moving_rows > 0;
        name_rank(seasons, name_season(&state->kept.channels[index], &w));
        name_rank(shifts, name_drift(&state->kept.channels[index].own));
    }
    state->kept.score = 0;
    memset(state->unsteady, 0, sizeof state->unsteady);
    for (int index = 0; index < NAME_WATCHED; index++) {
        NAME_LOAD(w, name_watched[index]);
        const name_real season = name_season(&state->kept.channels[index], &w);
        const name_real shift = name_drift(&state->kept.channels[index].own);
        state->rows[index].steady =
            name_judge_among(state, index, &w, seasons[season == seasons[0]], shifts[shift == shifts[0]], alarmed);
        state->unsteady[w.column] |= !state->rows[index].steady;
        state->kept.score = name_max(state->kept.score, name_score(state, index, &w));
    }
    result->score = (float)state->kept.score;
    result->alarm = state->kept.score >= 1;
    result->cause = name_most_to_blame(state, shifts);
    for (int index = 0; index < NAME_WATCHED; index++) {
        NAME_LOAD(w, name_watched[index]);
#if NAME_RELATIONS
        if (as_accepted) {
            name_note_repair(state, index, &w);
        }
#endif
        name_learn(state, index, &w, moving > 1, result->alarm && result->cause == w.input, state->learning && !stopped);
    }
    return status;
}

static inline void name_declare_normal(name_t *state) {
    for (int index = 0; index < NAME_WATCHED; index++) {
        name_channel_t *c = &state->kept.channels[index];
        const name_real limit = NAME_READ(name_watched[index].still_limit);
        c->still_rows = limit > 0 && 2 * c->still_rows > limit ? -1 : c->still_rows;
        name_declare_signal(&c->own);
    }
#if NAME_RELATIONS
    for (int index = 0; index < NAME_RELATIONS; index++) {
        name_relation_t r;
        NAME_LOAD(r, name_relations[index]);
        const int n = 1 + r.regressors + r.nodes;
        name_real *u = state->kept.readouts + r.readout + n;
        for (int j = 0; j < n; u += ++j) {
            memset(u, 0, (size_t)j * sizeof *u);
            u[j] = r.declared_variance;
        }
        name_declare_signal(&state->kept.related[index]);
    }
#endif
}

static inline void name_gap(name_t *state, unsigned long missed) {
    for (int index = 0; index < NAME_WATCHED; index++) {
        state->kept.channels[index].own.blind_rows = NAME_LAGS;
    }
#if NAME_RELATIONS
    for (int index = 0; index < NAME_RELATIONS; index++) {
        state->kept.related[index].blind_rows = NAME_LAGS;
    }
#endif
    for (int column = 0; column < NAME_WIDTH; column++) {
        name_views_t *v = &state->kept.views[column];
        v->started = missed == 0 || missed >= NAME_READ(name_view_rows[NAME_VIEWS - 1]) ? 0 : v->started;
        for (unsigned long i = 0; v->started != 0 && i < missed; i++) {
            name_push(v, NAN);
        }
    }
}

static inline void name_set_learning(name_t *state, int on) {
    state->learning = on;
}

static inline void name_init(name_t *state) {
    memset(state, 0, sizeof *state);
    for (size_t i = 0; i < sizeof name_start / sizeof *name_start; i++) {
        const name_real number = NAME_READ(name_start[i]);
        memcpy((char *)&state->kept + i * sizeof number, &number, sizeof number);
    }
    state->learning = ${startsLearning};
}

#endif
