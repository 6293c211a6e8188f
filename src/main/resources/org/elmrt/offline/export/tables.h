/* ---- What training found ---- */

/* A number is scaled as (value - center) * gain. */
static const struct name_input {
    name_real center, gain;
    name_real usual_low, usual_high;
    name_real absurd_low, absurd_high;
    int labels;
} name_input_table[] NAME_FLASH = {${inputTable}};

static const struct name_target {
    name_real center, gain, unit, span;
    name_real usual_low, usual_high;
    name_real absurd_low, absurd_high, harmless; /* in scaled units */
    int labels;
} name_target_table[] NAME_FLASH = {${targetTable}};

/* A regressor is one of a row's values, as it was `lag` rows ago. */
static const struct name_tap {
    int source, lag;
} name_taps[] NAME_FLASH = {${taps}};

#if NAME_NODES
/* By basis, row and node. Row 0 is the bias, or an RBF node's sharpness; row i + 1 goes with regressor i. */
static const name_real name_hidden[NAME_INPUT_BASES * (NAME_REGRESSORS + 1)][NAME_NODES] NAME_FLASH = {${hidden}};
#endif

static const name_real name_weights[NAME_OUTPUTS][NAME_COEFFICIENTS] NAME_FLASH = {${weights}};

static const name_real name_noise[] NAME_FLASH = {${noise}};

#if NAME_LEARNS
/* Each column of U above its diagonal, then that column's D. */
static const name_real name_factors[] NAME_FLASH = {${factors}};
#endif

static const struct name_guards name_first_guards NAME_FLASH = {${guards}};

/* The model file's last rows, oldest first. With none, one row holds the inputs that stand in for missing ones. */
#define NAME_PAST_ROWS ${pastRows}
static const struct name_row name_past[] NAME_FLASH = {${past}};

/* References of those rows that the label delay still held back. One falls due before each prediction. */
#define NAME_PENDING_ROWS ${pendingRows}
#if NAME_PENDING_ROWS
static const float name_pending[][NAME_TARGETS] NAME_FLASH = {${pending}};
#endif
