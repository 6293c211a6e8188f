/*
 * Times one step of any exported model, in processor time, and prints the nanoseconds. The log has a header, and then the
 * model's inputs and targets as numbers, in its order; for a window, the raw channels in place of the inputs.
 *
 *     elmrt export MODEL -o target/model.h
 *     gcc -O3 -march=native -Itarget src/jmh/c/exported_step.c -o target/exported_step -lm && target/exported_step LOG.csv
 */
#include <stdio.h>
#include <time.h>

#include "model.h"

#if defined(MODEL_FORECASTS)
enum { READ = MODEL_VALUES, TARGETS = 0, OUTPUTS = MODEL_FORECASTS };
#else
#ifdef MODEL_TARGETS
enum { TARGETS = MODEL_TARGETS, OUTPUTS = MODEL_TARGETS };
#else
enum { TARGETS = 0, OUTPUTS = 1 };
#endif
#ifdef MODEL_WINDOW
enum { READ = MODEL_CHANNELS };
#else
enum { READ = MODEL_INPUTS };
#endif
#endif

enum { MOST_ROWS = 16384, COLUMNS = READ + TARGETS };

static float rows[MOST_ROWS][COLUMNS];
static model_t state;
static volatile float sink;

static void step(const float *row) {
    const float *inputs = row;
    float outputs[OUTPUTS];
#ifdef MODEL_WINDOW
    static model_window_t window;
    static float features[MODEL_INPUTS];
    if (!model_window_add(&window, row, features)) return;
    inputs = features;
#endif
#if defined(MODEL_FORECASTS)
    model_forecast(&state, inputs, outputs);
#elif defined(MODEL_TARGETS)
    model_predict(&state, inputs, outputs);
    model_learn(&state, row + READ);
#else
    model_result_t result;
    model_judge(&state, inputs, &result);
    outputs[0] = result.score;
#endif
    sink = outputs[0];
}

int main(int argc, char **argv) {
    FILE *log = argc == 2 ? fopen(argv[1], "r") : NULL;
    long values = 0;
    if (log && fscanf(log, "%*[^\n]") != EOF) {
        while (values < MOST_ROWS * COLUMNS && fscanf(log, "%f,", &rows[values / COLUMNS][values % COLUMNS]) == 1) values++;
    }
    const long count = values / COLUMNS;
    if (count == 0) {
        fprintf(stderr, "name a log with %d columns of numbers\n", COLUMNS);
        return 2;
    }
    model_init(&state);
    double best = HUGE_VAL;
    for (const clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 2;) {
        const clock_t before = clock();
        for (long row = 0; row < count; row++) step(rows[row]);
        best = fmin(best, (double)(clock() - before));
    }
    printf("%.1f\n", 1e9 * best / CLOCKS_PER_SEC / (double)count);
    return 0;
}
