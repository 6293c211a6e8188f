/*
 * Times one step of an exported model, in processor time:
 *
 *     elmrt export MODEL -o target/model.h
 *     gcc -O2 -march=native -Itarget src/jmh/c/exported_step.c -o target/exported_step -lm && target/exported_step
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "model.h"

enum { ROWS = 1024 };

static float inputs[ROWS][MODEL_INPUTS + 1];
static float targets[ROWS][MODEL_TARGETS];

/* A label, or a number from the middle of the usual range, so that no guard skips the update. */
static float draw(int labels, double low, double high) {
    return (float)(labels ? rand() % labels : low + (high - low) * (0.45 + 0.1 * rand() / RAND_MAX));
}

int main(void) {
    static model_t state;
    float outputs[MODEL_TARGETS];
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; i < MODEL_INPUTS; i++) {
            const struct model_input *input = &model_input_table[i];
            inputs[row][i] = draw(input->labels, input->usual_low, input->usual_high);
        }
        for (int t = 0; t < MODEL_TARGETS; t++) {
            const struct model_target *target = &model_target_table[t];
            targets[row][t] = draw(target->labels, target->usual_low, target->usual_high);
        }
    }
    model_init(&state);
    long steps = 0;
    long unlearned = 0;
    double sum = 0;
    const clock_t start = clock();
    for (; clock() - start < CLOCKS_PER_SEC / 2; steps += ROWS) {
        for (int row = 0; row < ROWS; row++) {
            model_predict(&state, inputs[row], outputs);
            unlearned += model_learn(&state, targets[row]) != 0;
            sum += outputs[0];
        }
    }
    const double nanos = 1e9 * (double)(clock() - start) / CLOCKS_PER_SEC / (double)steps;
    printf("%.0f ns a step; %ld of %ld not learned; mean estimate %g\n", nanos, unlearned, steps, sum / (double)steps);
    return 0;
}
