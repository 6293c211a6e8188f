#if NAME_BASES > 1
/* ---- The functions of time that the weights are built from ---- */

#define NAME_PERIODIC ${periodic}
#define NAME_SLIDING ${sliding}
#define NAME_FOURIER ${fourier}
#define NAME_PROLATE ${prolate}
#define NAME_POLYNOMIALS ${polynomials}
#define NAME_HORIZON ${horizon}
#define NAME_SLIDING_REACH ${slidingReach}
#define NAME_TURN_PER_ROW ${turnPerRow}ULL
#define NAME_LAST_ROW ${lastRow}LL
#define NAME_ORIGIN ${origin}LL

/* The time t, which runs from -1 to 1 over the horizon, of the row of this age. */
static inline name_real name_phase(const name_t *state, int age) {
    const long long row = state->last_row - age;
#if NAME_PERIODIC
    /* A cycle is 2^64, so the product wraps with it and stays exact however many rows have passed. */
    const unsigned long long turn = (unsigned long long)row * NAME_TURN_PER_ROW;
    return (name_real)turn * (name_real)(1 / 9223372036854775808.0) - 1;
#else
    const name_real ahead = NAME_SLIDING ? (name_real)(row - state->origin) : (name_real)row - (NAME_HORIZON - 1);
    const name_real most = NAME_SLIDING ? NAME_SLIDING_REACH * NAME_HORIZON : 0;
    const name_real least = 1 - NAME_HORIZON;
    return 1 + (ahead > most ? most : ahead < least ? least : ahead) * (2 / (NAME_HORIZON - 1));
#endif
}

#if NAME_FOURIER
/* 1, cos(pi t), sin(pi t), cos(2 pi t), ... */
static inline void name_bases(name_real phase, name_real *bases) {
    const name_real angle = (name_real)3.14159265358979323846 * phase;
    const name_real cos_step = NAME_MATH(cos)(angle);
    const name_real sin_step = NAME_MATH(sin)(angle);
    name_real cosine = 1;
    name_real sine = 0;
    bases[0] = 1;
    for (int b = 1; b < NAME_BASES; b++) {
        if (b % 2 == 1) {
            const name_real turned = cosine * cos_step - sine * sin_step;
            sine = sine * cos_step + cosine * sin_step;
            cosine = turned;
        }
        bases[b] = b % 2 == 1 ? cosine : sine;
    }
}
#else
/* f(b+1) = rise(b) t f(b) - fall(b) f(b-1) */
static const name_real name_rise[] NAME_FLASH = {${rise}};
static const name_real name_fall[] NAME_FLASH = {${fall}};

static inline void name_polynomials(name_real phase, name_real *values) {
    name_real before = 0;
    values[0] = 1;
    for (int b = 0; b + 1 < NAME_POLYNOMIALS; b++) {
        values[b + 1] = NAME_READ(name_rise[b]) * phase * values[b] - NAME_READ(name_fall[b]) * before;
        before = values[b];
    }
}

#if NAME_PROLATE
/* Each prolate function as a Legendre series. */
static const name_real name_series[NAME_BASES][NAME_POLYNOMIALS] NAME_FLASH = {${series}};

static inline void name_bases(name_real phase, name_real *bases) {
    name_real legendre[NAME_POLYNOMIALS];
    name_polynomials(phase, legendre);
    for (int b = 0; b < NAME_BASES; b++) {
        bases[b] = 0;
        for (int i = 0; i < NAME_POLYNOMIALS; i++) {
            bases[b] += NAME_READ(name_series[b][i]) * legendre[i];
        }
    }
}
#else
#define name_bases name_polynomials
#endif
#endif
#endif
