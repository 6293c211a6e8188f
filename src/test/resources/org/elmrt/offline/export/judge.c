/*
 * Reads steps: "s" and a sample, "g" and the samples missed, "n" to declare normal, "l" and the learning switch. Prints the
 * state's size, then each sample's score, alarm, cause, status and instructions. With BARE it has no input or output.
 */
#include <stdio.h>

#include "model.h"

#ifdef __arm__
unsigned long m4_instructions(void);
#else
#define m4_instructions() 0ul
#endif

static model_t state;
static model_result_t result;
static float inputs[MODEL_INPUTS];

#ifdef BARE
volatile float pin;

int main(void) {
    model_init(&state);
    for (;;) {
        for (int i = 0; i < MODEL_INPUTS; i++) {
            inputs[i] = pin;
        }
        if (pin > 0) {
            model_declare_normal(&state);
        }
        model_judge(&state, inputs, &result);
        pin = result.score + (float)result.cause;
    }
}
#else
int main(int count, char **args) {
    char step;
    int number;
    if (count > 1 && !freopen(args[1], "r", stdin)) {
        return 1;
    }
    model_init(&state);
    printf("%d\n", (int)sizeof state);
    while (scanf(" %c", &step) == 1) {
        if (step == 'n') {
            model_declare_normal(&state);
        } else if (step == 'g' && scanf("%d", &number) == 1) {
            model_gap(&state, (unsigned long)number);
        } else if (step == 'l' && scanf("%d", &number) == 1) {
            model_set_learning(&state, number);
        } else {
            for (int i = 0; i < MODEL_INPUTS; i++) {
                if (scanf("%f", &inputs[i]) != 1) {
                    return 1;
                }
            }
            const unsigned long start = m4_instructions();
            const long status = model_judge(&state, inputs, &result);
            const unsigned long spent = m4_instructions() - start;
            printf("%.9g,%d,%d,%ld,%lu\n", (double)result.score, result.alarm, result.cause, status, spent);
        }
    }
    return 0;
}
#endif
