
/*
 * ---- The feature stage. This model's inputs are the features of a window of raw samples: ----
 *
 *     static name_window_t window;
 *     if (name_window_add(&window, sample, inputs)) {    once per sample
 *         name_predict(&state, inputs, outputs);
 *     }
 */
#ifndef NAME_ELMRT_WINDOW_H
#define NAME_ELMRT_WINDOW_H

#define NAME_CHANNELS ${channels}
#define NAME_CHANNEL_NAMES ${channelNames}
#define NAME_WINDOW ${window}
#define NAME_HOP ${hop}
#define NAME_SAMPLE_SECONDS ${samplePeriod} /* 0 where it is unknown */
#define NAME_BINS ${bins}
#define NAME_BANDS ${bands}

/* All zeros is a window without samples, so a static one needs no call to start. */
typedef struct {
    float samples[NAME_CHANNELS][NAME_WINDOW];
    name_real work[2 * NAME_BINS];
    int filled; /* below zero between windows that do not touch */
} name_window_t;

/* Drops the unfinished window. Call it when samples were missed. */
static inline void name_window_gap(name_window_t *window) {
    window->filled = 0;
}

/* Takes one value per channel. If that ends a window, writes its NAME_INPUTS features and returns 1. */
static inline int name_window_add(name_window_t *window, const float *sample, float *features);

/* ---- Nothing below is meant for callers. ---- */

static const struct name_source {
    name_real deviation;
    int has_level;
} name_sources[] NAME_FLASH = {${sources}};
static const int name_centers[] NAME_FLASH = {${centers}};
/* The first half of the taper, and sin(pi n / 2 BINS) over a quarter turn. */
static const name_real name_taper[] NAME_FLASH = {${taper}};
static const name_real name_sines[] NAME_FLASH = {${sines}};
#define NAME_SAMPLE_CODES ${sampleCodeCount}
#if NAME_SAMPLE_CODES
static const float name_sample_codes[] NAME_FLASH = {${sampleCodes}};
#endif

/*
 * The powers at (j + 1/2) / 2 BINS cycles per sample, into the second half of z. They are those of the transform of
 * (z[n] - i z[BINS + n]) exp(-i pi n / 2 BINS), whose point k lies at 2k + 1/2, or mirrored at 2 BINS - 2k - 1/2.
 */
static inline void name_powers(name_real *z) {
    name_real *re = z, *im = z + NAME_BINS;
    for (int n = 0; n < NAME_BINS; n++) {
        const name_real c = NAME_READ(name_sines[NAME_BINS - n]), s = NAME_READ(name_sines[n]);
        const name_real first = re[n], second = im[n];
        re[n] = first * c - second * s;
        im[n] = -first * s - second * c;
    }
    for (int half = NAME_BINS / 2, step = 4; half > 0; half /= 2, step *= 2) {
        for (int j = 0, angle = 0; j < half; j++, angle += step) {
            const int acute = angle <= NAME_BINS;
            const name_real s = NAME_READ(name_sines[acute ? angle : 2 * NAME_BINS - angle]);
            const name_real c =
                acute ? NAME_READ(name_sines[NAME_BINS - angle]) : -NAME_READ(name_sines[angle - NAME_BINS]);
            for (int a = j; a < NAME_BINS; a += 2 * half) {
                const name_real x = re[a] - re[a + half], y = im[a] - im[a + half];
                re[a] += re[a + half];
                im[a] += im[a + half];
                re[a + half] = x * c + y * s;
                im[a + half] = y * c - x * s;
            }
        }
    }
    for (int n = 0; n < NAME_BINS; n++) {
        re[n] = re[n] * re[n] + im[n] * im[n];
    }
    /* k counts with its bits reversed. */
    for (int n = 0, k = 0; n < NAME_BINS; n++) {
        int bit = NAME_BINS / 2;
        im[2 * k < NAME_BINS ? 2 * k : 2 * NAME_BINS - 2 * k - 1] = re[n];
        for (; k & bit; bit /= 2) {
            k ^= bit;
        }
        k |= bit;
    }
}

/* Writes one channel's features and returns the address after them. It works in trained deviations, so no sum overflows. */
static inline float *name_describe(const float *x, int channel, name_real *z, float *features) {
    const name_real deviation = NAME_READ(name_sources[channel].deviation), gain = 1 / deviation;
    const name_real *powers = z + NAME_BINS;
    name_real shift = 0, squares = 0, fourths = 0, greatest = 0, from_below = 0;
    for (int n = 0; n < NAME_WINDOW; n++) {
        shift += (name_real)x[n] - x[0];
    }
    shift /= NAME_WINDOW;
    for (int n = 0; n < NAME_WINDOW; n++) {
        const name_real c = ((name_real)x[n] - x[0] - shift) * gain, square = c * c;
        z[n] = c * NAME_READ(name_taper[n < NAME_WINDOW - n ? n : NAME_WINDOW - 1 - n]);
        squares += square;
        fourths += square * square;
        greatest = square <= greatest ? greatest : square;
    }
    for (int n = NAME_WINDOW; n < 2 * NAME_BINS; n++) {
        z[n] = 0;
    }
    name_powers(z);

    squares /= NAME_WINDOW;
    if (NAME_READ_INT(name_sources[channel].has_level)) {
        *features++ = (float)(x[0] + shift);
    }
    *features++ = (float)(deviation * NAME_MATH(sqrt)(squares));
    *features++ = (float)(deviation * NAME_MATH(sqrt)(greatest));
    *features++ = (float)(fourths / NAME_WINDOW / ((squares + ${floor}) * (squares + ${floor})));
    /* Each bin is shared between the two centers around it, by its nearness to them. */
    for (int band = 0; band < NAME_BANDS; band++) {
        name_real sum = 0, own = 0;
        if (band + 1 < NAME_BANDS) {
            const int from = NAME_READ_INT(name_centers[band]), to = NAME_READ_INT(name_centers[band + 1]);
            for (int j = from; j < to; j++) {
                sum += powers[j];
                own += sum;
            }
            own = (own - sum / 2) / (name_real)(to - from);
        }
        *features++ = (float)NAME_MATH(log)((from_below + own) * ${powerScale} + ${floor});
        from_below = sum - own;
    }
    return features;
}

static inline int name_window_add(name_window_t *window, const float *sample, float *features) {
    for (int channel = 0; channel < NAME_CHANNELS && window->filled >= 0; channel++) {
        float value = sample[channel];
#if NAME_SAMPLE_CODES
        for (int code = 0; code < NAME_SAMPLE_CODES; code++) {
            value = value == NAME_READ(name_sample_codes[code]) ? NAN : value;
        }
#endif
        window->samples[channel][window->filled] = value;
    }
    if (++window->filled < NAME_WINDOW) {
        return 0;
    }
    for (int channel = 0; channel < NAME_CHANNELS; channel++) {
        float *x = window->samples[channel];
        features = name_describe(x, channel, window->work, features);
        for (int n = NAME_HOP; n < NAME_WINDOW; n++) {
            x[n - NAME_HOP] = x[n];
        }
    }
    window->filled = NAME_WINDOW - NAME_HOP;
    return 1;
}

#endif
