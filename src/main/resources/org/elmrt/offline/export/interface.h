/*
 * A model exported by elmrt: C99 or C++, no heap. Link with -lm.
 *
${footprint}
 *
 *     static name_t state;
 *     name_init(&state);
 *     name_gap(&state, 0);                      unless the samples follow on from the model file's last row
 *     name_predict(&state, inputs, outputs);    once per sample period
 *     name_learn(&state, targets);              when the reference for that prediction is known
 *
 * Values are in the training file's units, in the order of the names below. A label is its index, and NAN is a
 * missing value. Use a state from one thread, or one interrupt handler, at a time.
 */
#ifndef NAME_ELMRT_MODEL_H
#define NAME_ELMRT_MODEL_H

#include <math.h>

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "missing values are NAN: add -fno-finite-math-only after -ffast-math or -Ofast"
#endif

#define NAME_INPUTS ${inputs}
#define NAME_TARGETS ${targets}
#define NAME_INPUT_NAMES ${inputNames}
#define NAME_TARGET_NAMES ${targetNames}
${labels}
/* The time between samples in training, or 0 where it is unknown. */
#define NAME_PERIOD_SECONDS ${period}

/* In training, a row's reference was known just before the row this many later: at an age of one less. */
#define NAME_LABEL_DELAY ${labelDelay}

/* The greatest age that name_learn_late accepts. */
#ifdef __AVR__
#define NAME_MAX_AGE ${avrMaxAge}
#else
#define NAME_MAX_AGE ${maxAge}
#endif

/* Status flags. Zero means that all is well. */
#define NAME_INPUT_HELD ${inputHeld} /* an input was missing or absurd; its last good value stood in */
#define NAME_OUT_OF_RANGE ${outOfRange} /* an input lay far outside the range that the model has learned */
#define NAME_HISTORY_FILLING ${historyFilling} /* the lags are not full yet */
#define NAME_REFERENCE_REJECTED ${referenceRejected} /* a reference was implausible */
#define NAME_REFERENCE_UNUSED ${referenceUnused} /* its row is too old, unfit to learn from, or already has one */
#define NAME_FROZEN ${frozen} /* learning is off */
#define NAME_MODEL_FAULT ${modelFault} /* the model gave no finite value; the training mean went out instead */
#define NAME_NEW_LABEL ${newLabel} /* a reference had the next free index, which is now a class */

/* 0 in a predict-only export, where references enter the lags and change no weight. */
#define NAME_LEARNS ${learns}

/* All that changes as the model runs. It holds no pointer, so its bytes can be copied or stored. */
typedef struct name_state name_t;

/* Starts where the model file stopped, as if the next sample followed its last row. */
static inline void name_init(name_t *state);

/* Notes that this many samples passed unseen. No lag or late reference reaches across the break. */
static inline void name_gap(name_t *state, unsigned long missed);

/* Takes the next sample and writes its estimates, which are always finite. Returns status flags. */
static inline int name_predict(name_t *state, const float *inputs, float *outputs);

/* Takes the references for the last prediction. Returns status flags. */
static inline int name_learn(name_t *state, const float *targets);

/* Takes the references for the prediction made `age` predictions before the last. Returns status flags. */
static inline int name_learn_late(name_t *state, int age, const float *targets);

#if NAME_LEARNS
/* The standard deviation of a target's last estimate. */
static inline float name_deviation(const name_t *state, int target);

/* For a class, the probability that the last answer is right; NAN for a number. */
static inline float name_confidence(const name_t *state, int target);

/* Freezes or resumes learning. Frozen, references still enter the lags. */
static inline void name_set_learning(name_t *state, int on);
#endif
