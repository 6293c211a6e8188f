/*
 * An anomaly model exported by elmrt: C99 or C++, no heap. Link with -lm.
 *
 * ${footprint}
 *
 *     static name_t state;
 *     name_result_t result;
 *     name_init(&state);
 *     name_judge(&state, inputs, &result);    once per sample period
 *
 * Values are in the training file's units, in the order of the names below. A label is its index, and NAN is a
 * missing value. Use a state from one thread, or one interrupt handler, at a time.
 */
#ifndef NAME_ELMRT_MODEL_H
#define NAME_ELMRT_MODEL_H

#include <math.h>
#include <string.h>

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "missing values are NAN: add -fno-finite-math-only after -ffast-math or -Ofast"
#endif

#define NAME_INPUTS ${inputs}
#define NAME_INPUT_NAMES ${inputNames}
${labels}
/* The time between samples in training, or 0 where it is unknown. */
#define NAME_PERIOD_SECONDS ${period}

/* Status flags. Zero means that all is well with the stream; a fault of the machine shows in the result. */
#define NAME_INPUT_HELD ${inputHeld} /* an input was missing */
#define NAME_FROZEN ${frozen} /* learning is off */
#define NAME_SETTLING ${settling}L /* a state that was declared normal is being learned */

typedef struct {
    float score; /* 1 at the threshold, and always finite */
    int alarm; /* 0 or 1 */
    int cause; /* the index of the input most to blame */
} name_result_t;

/* All that changes as the model runs. It holds no pointer, so its bytes can be copied or stored. */
typedef struct name_state name_t;

/* Starts where the model file stopped. */
static inline void name_init(name_t *state);

/* Notes that this many samples passed unseen; 0 when their number is unknown. */
static inline void name_gap(name_t *state, unsigned long missed);

/* Judges the next sample, and learns from it unless it is faulty. Returns status flags. */
static inline long name_judge(name_t *state, const float *inputs, name_result_t *result);

/* Ends any alarm, and learns the next samples as the normal state. */
static inline void name_declare_normal(name_t *state);

/* Stops or resumes following the seasons. */
static inline void name_set_learning(name_t *state, int on);
