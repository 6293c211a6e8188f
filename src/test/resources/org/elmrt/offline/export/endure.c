/*
 * A million updates of model.h on a plant that is busy, then quiet for 600,000 samples, then busy again, with a wild
 * value now and then. Prints how many estimates were not sound, and the RMS error over the last 10,000.
 */
#include <stdio.h>

#include "model.h"

static float uniform(void) {
    static unsigned long long seed = 1;
    seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (float)(seed >> 40) / (1 << 24);
}

int main(void) {
    static const float wild[] = {NAN, INFINITY, 3e38f, -1e30f, 1e9f, -999, 1e-40f};
    static model_t state;
    long unsound = 0;
    double squares = 0;
    float y = 0;
    model_init(&state);
    for (long row = 0, updates = 0; updates < 1000000; row++) {
        const int quiet = updates >= 200000 && updates < 800000;
        const float a = quiet ? 0.5f : 2 * uniform() - 1;
        const float b = quiet ? 100 : 90 + 20 * uniform();
        y = 0.3f * y + sinf(2 * a) + 0.05f * (b - 100);
        float values[] = {a, b, y};
        const int disturbed = updates < 980000 && row % 997 == 0;
        if (disturbed) {
            values[row % 3] = wild[row % 7];
        }
        float estimate;
        const int status = model_predict(&state, values, &estimate);
        unsound += (status & MODEL_MODEL_FAULT) || !isfinite(estimate) || !isfinite(model_deviation(&state, 0));
        squares += updates >= 990000 ? (estimate - y) * (estimate - y) : 0;
        updates += model_learn(&state, &values[2]) == 0 && isfinite(values[2]);
        if (row > 2000000) {
            return 1;
        }
    }
    printf("%ld %g\n", unsound, sqrt(squares / 10000));
    return 0;
}
