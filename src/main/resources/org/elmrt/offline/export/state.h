/* ---- Nothing below is meant for callers. First the model's shape and its state. ---- */

#define NAME_DOUBLE ${double}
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
#define NAME_TERMS (NAME_LINEAR_TERMS + NAME_NODES)
#define NAME_COEFFICIENTS (NAME_TERMS * NAME_OUTPUT_BASES)
#define NAME_CAPACITY (NAME_MAX_AGE + NAME_LONGEST_LAG + 1)

#if NAME_DOUBLE
#if defined(__SIZEOF_DOUBLE__) && __SIZEOF_DOUBLE__ < 8
#error "this compiler's double has 32 bits: export without --double"
#endif
typedef double name_real;
#define NAME_MATH(function) function
#else
typedef float name_real;
#define NAME_MATH(function) function##f
#endif

/* An AVR copies constants into its scarce RAM unless told to keep them in flash, where they need their own loads. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define NAME_FLASH PROGMEM
#define NAME_READ(constant) pgm_read_float(&(constant))
#define NAME_READ_INT(constant) ((int)pgm_read_word(&(constant)))
#define NAME_LOAD(variable, constant) memcpy_P(&(variable), &(constant), sizeof(variable))
#else
#define NAME_FLASH
#define NAME_READ(constant) (constant)
#define NAME_READ_INT(constant) (constant)
#define NAME_LOAD(variable, constant) ((variable) = (constant))
#endif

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

/* One sample, in scaled units. */
struct name_row {
    name_real values[NAME_INPUT_WIDTH + NAME_OUTPUTS]; /* what lags read: until a reference comes, the prediction */
    name_real predictions[NAME_OUTPUTS]; /* as they went out */
    name_real spread; /* 1 + g'Pg as predicted, or 0 for a row that is unfit to learn from */
    unsigned char known[NAME_TARGETS];
};

struct name_guards {
    name_real previous[NAME_TARGETS];
    int surprises[NAME_TARGETS];
    int far_evidence;
    int tainted_rows;
};

struct name_state {
#if NAME_LEARNS
    name_real upper[NAME_COEFFICIENTS > 1 ? NAME_COLUMN(NAME_COEFFICIENTS) : NAME_LANES]; /* P = U D U' */
    name_real weights[NAME_OUTPUTS][NAME_PADDED];
    name_real diagonal[NAME_COEFFICIENTS];
    name_real projection[NAME_COEFFICIENTS]; /* U'g for the features g last evaluated */
    name_real noise[NAME_OUTPUTS];
    float deviations[NAME_TARGETS];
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
