/* Plays lines of "r SECONDS VALUES...", "g MISSED" and "l LEARNING" on an exported forecaster.
   With BARE, it only links what a board would. */
#include "model.h"

static model_t state;

#ifdef BARE
volatile float values[MODEL_VALUES], sink;
volatile unsigned long seconds;

int main(void) {
    model_init(&state);
    for (;;) {
        float row[MODEL_VALUES], forecasts[MODEL_FORECASTS];
        for (int i = 0; i < MODEL_VALUES; i++) {
            row[i] = values[i];
        }
        model_set_time(&state, seconds);
        model_forecast(&state, row, forecasts);
        for (int i = 0; i < MODEL_FORECASTS; i++) {
            sink = forecasts[i] + model_deviation(&state, i);
        }
    }
}
#else
#include <stdio.h>

#ifdef INPUT
unsigned long m4_instructions(void);
#else
#define m4_instructions() 0ul
#endif

int main(int count, char **args) {
    char kind;
    unsigned long number;
    if (count > 1 && !freopen(args[1], "r", stdin)) {
        return 1;
    }
    model_init(&state);
    while (scanf(" %c %lu", &kind, &number) == 2) {
        float values[MODEL_VALUES], forecasts[MODEL_FORECASTS];
        if (kind == 'g') {
            model_gap(&state, number);
            continue;
        }
#if MODEL_LEARNS
        if (kind == 'l') {
            model_set_learning(&state, (int)number);
            continue;
        }
#endif
        for (int i = 0; i < MODEL_VALUES; i++) {
            if (scanf("%f", &values[i]) != 1) {
                return 1;
            }
        }
        const unsigned long before = m4_instructions();
        model_set_time(&state, number);
        const int status = model_forecast(&state, values, forecasts);
        const unsigned long spent = m4_instructions() - before;
        printf("%d", status);
        for (int i = 0; i < MODEL_FORECASTS; i++) {
#if MODEL_LEARNS
            printf(",%.9g,%.9g", (double)forecasts[i], (double)model_deviation(&state, i));
#else
            printf(",%.9g,0", (double)forecasts[i]);
#endif
        }
        printf(",%lu\n", spent);
    }
    return 0;
}
#endif
