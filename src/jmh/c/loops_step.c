/*
 * The textbook step in plain loops, on half of the symmetric covariance, as a peer at a Raspberry Pi's vector width. It has
 * no scaling, forgetting or guards. Prints the best batch, in nanoseconds a step.
 *
 *     gcc -O3 -ffast-math -mavx2 -mfma -mprefer-vector-width=128 src/jmh/c/loops_step.c -o target/loops_step -lm
 *     target/loops_step INPUTS NODES BASES
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROWS = 1024 };

static double *draw(int count) {
    double *values = malloc(sizeof(double) * (size_t)count);
    for (int i = 0; values != NULL && i < count; i++) {
        values[i] = 2.0 * rand() / RAND_MAX - 1;
    }
    return values;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

static void features(int inputs, int nodes, int bases, const double *restrict weights, const double *restrict x, double *restrict g) {
    for (int j = 0; j < nodes; j++) {
        g[j] = weights[j];
    }
    for (int i = 0; i < inputs; i++) {
        for (int j = 0; j < nodes; j++) {
            g[j] += x[i] * weights[(i + 1) * nodes + j];
        }
    }
    for (int j = 0; j < nodes; j++) {
        g[j] = 1 / (1 + exp(-g[j]));
    }
    for (int b = 1; b < bases; b++) {
        for (int j = 0; j < nodes; j++) {
            g[b * nodes + j] = g[j] * x[inputs + b];
        }
    }
}

static void learn(int n, const double *restrict g, double y, double *restrict p, double *restrict k, double *restrict beta) {
    double alpha = 1;
    for (int i = 0; i < n; i++) {
        double sum = p[i * n + i] * g[i];
        for (int j = 0; j < i; j++) {
            sum += p[i * n + j] * g[j];
            k[j] += p[i * n + j] * g[i];
        }
        k[i] = sum;
    }
    for (int i = 0; i < n; i++) {
        alpha += g[i] * k[i];
        y -= g[i] * beta[i];
    }
    for (int i = 0; i < n; i++) {
        double gain = k[i] / alpha;
        beta[i] += gain * y;
        for (int j = 0; j <= i; j++) {
            p[i * n + j] -= gain * k[j];
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 4) {
        return 2;
    }
    int inputs = atoi(argv[1]), nodes = atoi(argv[2]), bases = atoi(argv[3]), n = nodes * bases, width = inputs + bases;
    double *rows = draw(ROWS * width), *weights = draw((inputs + 1) * nodes), *g = draw(n), *k = draw(n), *beta = draw(n), *p = draw(n * n);
    for (int i = 0; i < n * n; i++) {
        p[i] = i % (n + 1) == 0;
    }
    double best = 1e18;
    for (double end = now() + 2e9; now() < end;) {
        double start = now();
        for (int row = 0; row < ROWS; row++) {
            features(inputs, nodes, bases, weights, rows + row * width, g);
            learn(n, g, rows[row * width + inputs], p, k, beta);
        }
        best = fmin(best, (now() - start) / ROWS);
    }
    printf("%.1f %g\n", best, beta[0]);
    return 0;
}
