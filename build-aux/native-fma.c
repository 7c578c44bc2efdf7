/* Prints the GFLOP/s of a plain multiply-add loop on every processor: the yardstick for OpenCL on a
 * CPU. compare-throughput builds it with -march=native and OpenMP. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef __AVX512F__
#define LANES 16
#elif defined(__AVX__)
#define LANES 8
#else
#define LANES 4
#endif

enum {
    CHAINS = 12,
    STEPS = 20000,
    PIECES = 256,
    RUNS = 21,
};

typedef float Vector __attribute__((vector_size(LANES * sizeof(float))));

static float piece(int number)
{
    const Vector c = (Vector){0} - 1.9F;
    Vector x[CHAINS];
    float sum = 0;

    for (int k = 0; k < CHAINS; k++)
        for (int lane = 0; lane < LANES; lane++)
            x[k][lane] = (float)(number + k * LANES + lane) / 1000;
    for (int step = 0; step < STEPS; step++)
        for (int k = 0; k < CHAINS; k++)
            x[k] = x[k] * x[k] + c;
    for (int k = 0; k < CHAINS; k++)
        for (int lane = 0; lane < LANES; lane++)
            sum += x[k][lane];
    return sum;
}

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(void)
{
    double seconds[RUNS];
    float sum = 0;

    for (int run = 0; run < RUNS; run++) {
        const double start = now();

#pragma omp parallel for schedule(dynamic) reduction(+ : sum)
        for (int number = 0; number < PIECES; number++)
            sum += piece(number + run);
        seconds[run] = now() - start;
    }
    qsort(seconds, RUNS, sizeof *seconds, compare);
    /* Printing the sum keeps the compiler from dropping the work. */
    printf("%.1f %g\n", 2e-9 * PIECES * STEPS * CHAINS * LANES / seconds[RUNS / 2], sum);
    return 0;
}
