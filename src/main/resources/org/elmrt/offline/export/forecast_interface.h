/*
 * A model exported by elmrt: C99 or C++, no heap. Link with -lm.
 *
${footprint}
 *
 *     static name_t state;
 *     name_init(&state);
 *     name_set_time(&state, seconds);              before each row, if NAME_DATED
 *     name_forecast(&state, values, forecasts);    once per sample period
 *
 * Values are in the training file's units, in the order of the names below. A label is its index, and NAN is a
 * missing value. Use a state from one thread, or one interrupt handler, at a time.
 */
#ifndef NAME_ELMRT_FORECAST_H
#define NAME_ELMRT_FORECAST_H

/* The inputs, then the targets. */
#define NAME_VALUES ${values}
#define NAME_VALUE_NAMES ${valueNames}
#define NAME_FORECASTS ${forecasts}
#define NAME_FORECAST_NAMES ${forecastNames}
${labels}
/* The time between samples in training, or 0 where it is unknown. */
#define NAME_PERIOD_SECONDS ${period}

/* Whether it uses the time of day and week, and whether that is UTC or the time on the wall. */
#define NAME_DATED ${dated}
#define NAME_UTC ${utc}

/* Status flags. Zero means that all is well. */
#define NAME_INPUT_HELD ${inputHeld} /* a value was missing or not believed, and another stood in */
#define NAME_OUT_OF_RANGE ${outOfRange} /* a value, or a change, lay far outside what the model has learned */
#define NAME_HISTORY_FILLING ${historyFilling} /* the lags are not full yet, so the forecasts are rough */
#define NAME_REFERENCE_REJECTED ${referenceRejected} /* an earlier forecast was too far off to learn from */
#define NAME_FROZEN ${frozen} /* learning is off */
#define NAME_MODEL_FAULT ${modelFault} /* a learner gave no finite value */

/* 0 in a predict-only export. */
#define NAME_LEARNS ${learns}

/* All that changes as the model runs. It holds no pointer, so its bytes can be copied or stored. */
typedef struct name_state name_t;

/* Starts where the model file stopped. */
static inline void name_init(name_t *state);

/* Gives the time of the next row, in seconds since 1970. The rows that it shows to be missing are bridged. */
static inline void name_set_time(name_t *state, unsigned long seconds);

/* Without a time: notes that this many rows passed unseen, or with 0 an unknown number. */
static inline void name_gap(name_t *state, unsigned long missed);

/* Takes the next row, learns the forecasts that fall due, and writes new ones. Returns status flags. */
static inline int name_forecast(name_t *state, const float *values, float *forecasts);

#if NAME_LEARNS
/* The standard deviation of one of the last forecasts. */
static inline float name_deviation(const name_t *state, int forecast);

/* Freezes or resumes learning. */
static inline void name_set_learning(name_t *state, int on);
#endif

/* ---- Nothing below is meant for callers. First a learner for each forecast, which predicts the change. ---- */

