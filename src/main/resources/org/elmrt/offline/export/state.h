/* ---- The model's shape and its state. ---- */

#define NAME_HAS_LABELS ${hasLabels}
#define NAME_INPUT_WIDTH ${inputWidth} /* encoded inputs: one per number, one per label */
#define NAME_OUTPUTS ${outputs} /* encoded targets */
#define NAME_REGRESSORS ${regressors}
#define NAME_LONGEST_LAG ${longestLag}
#define NAME_LINEAR_TERMS ${linearTerms}
#define NAME_NODES ${nodes}
#define NAME_INPUT_BASES ${inputBases}
#define NAME_OUTPUT_BASES ${outputBases}
#define NAME_BASES ${bases}
#define NAME_MEMORIES ${memories}
#define NAME_MIXES (NAME_MEMORIES > 1)
#define NAME_CALIBRATES (NAME_LEARNS && ${hasClasses})
#define NAME_KNOTS ${knots}
#define NAME_LINES (NAME_MIXES ? 2 : 1)
#define NAME_EXTRA_LABELS ${extraLabels} /* outputs per target for labels that training did not have */
#define NAME_ALL_OUTPUTS (NAME_OUTPUTS + NAME_TARGETS * NAME_EXTRA_LABELS)
#define NAME_TERMS (NAME_LINEAR_TERMS + NAME_NODES)
#define NAME_COEFFICIENTS (NAME_TERMS * NAME_OUTPUT_BASES)
#define NAME_CAPACITY (NAME_MAX_AGE + NAME_LONGEST_LAG + 1)

/*
 * U is stored column by column. Where the processor has vector instructions, a column includes its diagonal 1 and is
 * padded with zeros to whole vectors; the update leaves both as they are. Elsewhere it stops above the diagonal.
 */
#if defined(__x86_64__) || defined(__aarch64__)
#define NAME_LANES (NAME_COEFFICIENTS < 48 ? 4 : 8)
#define NAME_HEIGHT(j) (((j) / NAME_LANES + 1) * NAME_LANES)
#define NAME_COLUMN(j) (NAME_HEIGHT(j) * ((j) + (j) % NAME_LANES) / 2)
#else
#define NAME_LANES 1
#define NAME_HEIGHT(j) (j)
#define NAME_COLUMN(j) ((j) * ((j) - 1) / 2)
#endif
#define NAME_PADDED ((NAME_COEFFICIENTS + NAME_LANES - 1) / NAME_LANES * NAME_LANES)

#define NAME_LABELS(channel) (NAME_HAS_LABELS ? NAME_READ_INT((channel)->labels) : 0)

static inline int name_width(int labels) {
    return labels > 1 ? labels : 1;
}

#if NAME_MIXES
#define NAME_EXPERTS ${experts}
#define NAME_WIDEST ${widest} /* the features of the first short memory */
#define NAME_SHORT_FEATURES ${shortFeatures} /* of all short memories together */

struct name_mixture {
    name_real diagonal[NAME_SHORT_FEATURES];
    name_real corrections[NAME_ALL_OUTPUTS][NAME_SHORT_FEATURES];
    name_real counts[NAME_MEMORIES - 1]; /* the references that each holds */
    name_real freedoms[NAME_MEMORIES - 1]; /* the weights that those determine */
    name_real scores[NAME_TARGETS][NAME_EXPERTS];
    name_real score_counts[NAME_TARGETS];
    name_real steady_scores[NAME_TARGETS][2];
    name_real steady_counts[NAME_TARGETS];
    name_real levels[NAME_ALL_OUTPUTS];
    name_real lately, silence, usual_silence;
    int kept; /* the newest rows that hold their experts' predictions */
    int started; /* until the first reference, every expert equals the trained readout */
};
#endif

struct name_knot {
    name_real share, count;
};

/* One sample, in scaled units. */
struct name_row {
    name_real values[NAME_INPUT_WIDTH + NAME_OUTPUTS]; /* what lags read: until a reference comes, the prediction */
    name_real predictions[NAME_OUTPUTS]; /* as they went out */
    name_real spread; /* 1 + g'Pg as predicted, or 0 for a row that is unfit to learn from */
#if NAME_MIXES || NAME_CALIBRATES
    name_real novelty;
    name_real own[NAME_TARGETS][2]; /* a number's noise as predicted; a class's answer and margin */
#endif
#if NAME_MIXES
    name_real experts[NAME_ALL_OUTPUTS][NAME_EXPERTS];
#endif
    unsigned char known[NAME_TARGETS];
    unsigned char jumped; /* an input is absurdly far out since a jump, and was believed */
};

/* The values that an input has taken in the rows learned, and its last if that was held back as a jump. */
struct name_range {
    name_real low, high, doubted;
    name_real jumped; /* 1 if the last value that was believed so far out got there by a jump */
};

struct name_guards {
    struct name_range ranges[NAME_INPUTS > 0 ? NAME_INPUTS : 1];
    name_real previous[NAME_TARGETS];
    int surprises[NAME_TARGETS];
    int doubt[NAME_TARGETS]; /* above 0 while a repeated reference is taken for a fault code */
    int far_evidence;
    int tainted_rows;
#if NAME_EXTRA_LABELS
    int classes[NAME_TARGETS];
#endif
};

struct name_state {
#if NAME_LEARNS
    name_real upper[NAME_COEFFICIENTS > 1 ? NAME_COLUMN(NAME_COEFFICIENTS) : NAME_LANES]; /* P = U D U' */
    name_real weights[NAME_ALL_OUTPUTS][NAME_PADDED];
    name_real diagonal[NAME_COEFFICIENTS];
    name_real projection[NAME_COEFFICIENTS]; /* U'g for the features g last evaluated */
    name_real noise[NAME_ALL_OUTPUTS];
    float deviations[NAME_TARGETS];
#endif
    name_real outputs[NAME_ALL_OUTPUTS]; /* the long memory's, for the row last evaluated */
#if NAME_CALIBRATES
    struct name_knot knots[NAME_TARGETS][NAME_LINES * NAME_KNOTS];
    float confidences[NAME_TARGETS];
#endif
#if NAME_MIXES
    name_real short_upper[1 + ${shortUpperCells}];
    name_real short_projection[NAME_SHORT_FEATURES];
    name_real experts[NAME_ALL_OUTPUTS][NAME_EXPERTS]; /* from here on, of the row last evaluated */
    name_real answers[NAME_ALL_OUTPUTS];
    name_real leverage, unusual, novelty, credit;
    struct name_mixture mixture;
#endif
#if NAME_BASES > 1
    long long last_row;
    long long origin;
#endif
    struct name_row history[NAME_CAPACITY];
    struct name_guards guards;
    int newest;
    int rows;
    int next_pending;
    int turn; /* of name_restrain */
    int learning;
    int projection_is_newest; /* a reference usually follows its own prediction, and then reuses that work */
};
