/* For each line that it reads, prints the least time in nanoseconds of FFTW's real transform of 1,024 doubles. */
#include <fftw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LENGTH = 1024, BATCHES = 200, BATCH = 200 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * time.tv_sec + time.tv_nsec;
}

int main(void) {
    double *in = fftw_alloc_real(LENGTH);
    fftw_plan plan = fftw_plan_dft_r2c_1d(LENGTH, in, fftw_alloc_complex(LENGTH / 2 + 1), FFTW_PATIENT);
    for (int i = 0; i < LENGTH; i++) {
        in[i] = (double)rand() / RAND_MAX;
    }
    while (getchar() == '\n') {
        double least = 1e18;
        for (int batch = 0; batch < BATCHES; batch++) {
            double start = now();
            for (int i = 0; i < BATCH; i++) {
                fftw_execute(plan);
            }
            double each = (now() - start) / BATCH;
            least = each < least ? each : least;
        }
        printf("%.1f\n", least);
        fflush(stdout);
    }
    return 0;
}
