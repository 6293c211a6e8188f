/*
 * Reads samples with their references, and prints for each window its features, the answer, the status and the
 * instructions that the stage and the model took. A line "g" is a gap. With BARE it has no input or output.
 */
#include <stdio.h>

#include "model.h"

#ifdef __arm__
unsigned long m4_instructions(void);
#else
#define m4_instructions() 0ul
#endif

static model_t state;
static model_window_t window;
static float sample[MODEL_CHANNELS], features[MODEL_INPUTS], answer, reference;

#ifdef BARE
volatile float pin;

int main(void) {
    model_init(&state);
    for (;;) {
        for (int i = 0; i < MODEL_CHANNELS; i++) {
            sample[i] = pin;
        }
        if (model_window_add(&window, sample, features)) {
            model_predict(&state, features, &answer);
            reference = pin;
            model_learn(&state, &reference);
            pin = answer;
        }
    }
}
#else
int main(int count, char **args) {
    char step;
    if (count > 1 && !freopen(args[1], "r", stdin)) {
        return 1;
    }
    model_init(&state);
    printf("%d\n", (int)sizeof window);
    while (scanf(" %c", &step) == 1) {
        if (step == 'g') {
            model_window_gap(&window);
            continue;
        }
        for (int i = 0; i <= MODEL_CHANNELS; i++) {
            if (scanf("%f", i < MODEL_CHANNELS ? &sample[i] : &reference) != 1) {
                return 1;
            }
        }
        const unsigned long start = m4_instructions();
        if (model_window_add(&window, sample, features)) {
            const unsigned long described = m4_instructions();
            const int status = model_predict(&state, features, &answer);
            model_learn(&state, &reference);
            const unsigned long end = m4_instructions();
            for (int i = 0; i < MODEL_INPUTS; i++) {
                printf("%.9g,", (double)features[i]);
            }
            printf("%.9g,%d,%lu,%lu\n", (double)answer, status, described - start, end - described);
        }
    }
    return 0;
}
#endif
