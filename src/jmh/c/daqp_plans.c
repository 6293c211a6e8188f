/* Times DAQP 0.8 on the plans that ProgramBenchmark wrote, each started from the last one's active set.
 * conda-forge's build has no headers, so the parts of its interface that are used are declared here. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
    int n, m, ms;
    double *H, *f, *A, *bupper, *blower;
    int *sense, *break_points;
    int nh, problem_type;
} Problem;

typedef struct {
    double *x, *lam;
    double fval, soft_slack;
    int exitflag, iter, nodes;
    double solve_time, setup_time;
} Result;

int setup_daqp(Problem *problem, void *workspace, double *seconds);
int daqp_update_ldp(int mask, void *workspace, Problem *problem);
void daqp_solve(Result *result, void *workspace);

/* That build times itself. These take the place of its calls to the clock, which a controller would leave out. */
void tic(void *timer) { (void)timer; }
void toc(void *timer) { (void)timer; }

enum { MOST = 32, PASSES = 30, ALL_NEW = 31, ACTIVE = 1, LOWER = 2 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

static double *take(FILE *file, size_t count) {
    double *values = malloc(sizeof(double) * (count + 1));
    if (values == NULL || fread(values, sizeof(double), count, file) != count) {
        exit(1);
    }
    return values;
}

/* The file: levels, constraints and plans; the rows of A; then for each plan H, f, both bounds and the solution. */
int main(int argc, char **argv) {
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
    if (file == NULL) {
        return 1;
    }
    const double *shape = take(file, 3);
    int n = (int)shape[0], m = (int)shape[1], count = (int)shape[2];
    size_t width = (size_t)(n * n + 2 * n + 2 * m);
    double *rows = take(file, (size_t)((m - n) * n));
    double *plans = take(file, width * (size_t)count);
    double *best = calloc((size_t)count, sizeof(double));
    static double workspace[1024];
    double x[MOST], multipliers[2 * MOST], seconds, apart = 0, overhead = 1e9;
    Result result = {.x = x, .lam = multipliers};
    int sense[2 * MOST] = {0};
    Problem problem = {.n = n, .m = m, .ms = n, .A = rows, .sense = sense};
    for (int pass = 0; pass < PASSES; pass++) {
        for (int k = 0; k < count; k++) {
            problem.H = plans + width * (size_t)k;
            problem.f = problem.H + n * n;
            problem.bupper = problem.f + n;
            problem.blower = problem.bupper + m;
            if (pass == 0 && k == 0 && setup_daqp(&problem, workspace, &seconds) < 0) {
                return 1;
            }
            /* The other side has its data in the cache too. */
            for (size_t at = 0; at < width; at += 8) {
                seconds += *(volatile double *)(problem.H + at);
            }
            double before = now(), start = now();
            daqp_update_ldp(ALL_NEW, workspace, &problem);
            daqp_solve(&result, workspace);
            double took = now() - start;
            overhead = fmin(overhead, start - before);
            best[k] = pass == 0 ? took : fmin(best[k], took);
            for (int i = 0; i < m; i++) {
                sense[i] = multipliers[i] > 0 ? ACTIVE : multipliers[i] < 0 ? ACTIVE | LOWER : 0;
            }
            for (int i = 0; i < n; i++) {
                apart = fmax(apart, result.exitflag > 0 ? fabs(x[i] - problem.blower[m + i]) : INFINITY);
            }
        }
    }
    double sum = 0, worst = 0;
    for (int k = 0; k < count; k++) {
        sum += best[k] - overhead;
        worst = fmax(worst, best[k] - overhead);
    }
    printf("%f %f %g\n", sum / count, worst, fmin(apart, 1e9));
    return 0;
}
