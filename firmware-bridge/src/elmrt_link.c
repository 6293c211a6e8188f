#include "elmrt_link.h"

#include <string.h>

/* On an AVR, inlining a function or cloning it for a constant address costs more flash than it saves. */
#ifdef __AVR__
#define SHARED __attribute__((noinline, noclone))
#else
#define SHARED
#endif

/* A frame's first byte: the protocol version, then the type. */
enum { HELLO = 0x11, SAMPLE = 0x12, ASK = 0x18, REPLY = 0x19 };
enum { HELLO_AT_BOOT = 1, SAMPLE_FROZEN = 1, SAMPLE_HAS_AGE = 2, REPLY_UNPROMPTED = 1 };
enum { LAYOUT_AT = 1, FLAGS_AT = 3, SEQUENCE_AT = 4, TIME_AT = 8, STATUS_AT = 12, OUTPUTS_AT = 14 };
enum { ASK_BYTES = 8, OUTPUT_BYTES = 5 };

#define MISSING_FLOAT 0x7FC00000u
#define MISSING_INT16 0x8000u
#define ROUNDER 12582912.0f

/* Floats are judged by their bits, which -ffast-math leaves alone. */
SHARED static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static bool is_finite(uint32_t bits) {
    return (bits & 0x7F800000u) != 0x7F800000u;
}

SHARED static void store(elmrt_link *link, uint8_t channel, uint32_t bits) {
    memcpy(&link->settings.values[channel], &bits, sizeof bits);
}

static float table_float(const float *field) {
#ifdef __AVR__
    return pgm_read_float(field);
#else
    return *field;
#endif
}

static uint8_t table_byte(const void *field) {
#ifdef __AVR__
    return pgm_read_byte(field);
#else
    return *(const uint8_t *)field;
#endif
}

/* 0xFF for a channel beyond the table. */
static uint8_t role_of(const elmrt_link *link, uint8_t channel) {
    return channel < link->settings.count ? table_byte(&link->settings.channels[channel].role) : 0xFFu;
}

static void clear_values(elmrt_link *link, bool outputs) {
    for (uint8_t i = 0; i < link->settings.count; i++) {
        if ((role_of(link, i) == ELMRT_ROLE_OUTPUT) == outputs) {
            store(link, i, MISSING_FLOAT);
        }
    }
}

static uint8_t *payload_of(const elmrt_link *link) {
    return link->settings.outbox + ELMRT_HEADROOM;
}

static uint8_t *begin_frame(const elmrt_link *link, uint8_t type, uint8_t flags, uint32_t number) {
    uint8_t *at = payload_of(link);
    *at++ = type;
    at = elmrt_put_u16(at, link->layout);
    *at++ = flags;
    return elmrt_put_u32(at, number);
}

SHARED static void queue_frame(elmrt_link *link, uint8_t *end) {
    link->unsent = link->settings.outbox;
    link->unsent_end = elmrt_pack(link->unsent, payload_of(link), end);
}

static uint8_t *write_hello(const elmrt_link *link, uint8_t index) {
    const elmrt_channel *channel = &link->settings.channels[index];
    uint8_t *at = begin_frame(link, HELLO, link->asked ? 0 : HELLO_AT_BOOT, link->settings.period_us);
    *at++ = link->settings.count;
    *at++ = index;
    *at++ = table_byte(&channel->role);
    at = elmrt_put_u32(at, bits_of(table_float(&channel->scale)));
    at = elmrt_put_u32(at, bits_of(table_float(&channel->offset_or_safe)));
    for (uint8_t i = 0; i < ELMRT_NAME_BYTES && (*at = table_byte(&channel->name[i])) != 0u; i++) {
        at++;
    }
    return at;
}

void elmrt_begin(elmrt_link *link, const elmrt_settings *settings) {
    memset(link, 0, sizeof *link);
    link->settings = *settings;
    link->unsent = link->unsent_end = settings->outbox;
    /* The layout must change when the hello does, so it is the sum of the parts' CRCs. */
    uint16_t layout = 0;
    for (uint8_t i = 0; i < settings->count; i++) {
        store(link, i, MISSING_FLOAT);
        layout = (uint16_t)(layout + elmrt_crc(payload_of(link), write_hello(link, i)));
    }
    link->layout = layout;
}

static bool is_free(const elmrt_link *link) {
    return link->unsent == link->unsent_end && link->next_hello == link->settings.count;
}

size_t elmrt_transmit(elmrt_link *link, const uint8_t **bytes, size_t room) {
    if (link->unsent == link->unsent_end && !is_free(link)) {
        queue_frame(link, write_hello(link, link->next_hello++));
    }
    size_t waiting = (size_t)(link->unsent_end - link->unsent);
    size_t count = waiting < room ? waiting : room;
    *bytes = link->unsent;
    link->unsent += count;
    return count;
}

bool elmrt_due(elmrt_link *link, uint32_t now_us) {
    uint32_t period = link->settings.period_us;
    uint32_t waited = now_us - link->due_us;
    bool first = link->next_sample == 0u;
    if (!is_free(link) || (!first && waited < period)) {
        return false;
    }
    link->due_us = first || waited - period >= period ? now_us : link->due_us + period;
    return true;
}

uint32_t elmrt_sample_number(const elmrt_link *link) {
    return link->next_sample;
}

bool elmrt_set(elmrt_link *link, uint8_t channel, float value) {
    if (role_of(link, channel) != ELMRT_ROLE_INPUT) {
        return elmrt_set_reference(link, channel, value, link->next_sample);
    }
    link->settings.values[channel] = value;
    return true;
}

bool elmrt_set_reference(elmrt_link *link, uint8_t channel, float value, uint32_t sample) {
    uint32_t age = link->next_sample - sample;
    if (role_of(link, channel) != ELMRT_ROLE_REFERENCE || (link->referring && link->age != age)) {
        return false;
    }
    link->referring = true;
    link->age = age;
    link->settings.values[channel] = value;
    return true;
}

/* Adding 1.5 * 2^23 rounds a small float and leaves it in the low bits, in far less code than a conversion. */
static uint16_t to_int16(float steps) {
    uint32_t raw = bits_of(steps + ROUNDER) - bits_of(ROUNDER);
    return raw + INT16_MAX <= 2u * INT16_MAX ? (uint16_t)raw : MISSING_INT16;
}

static uint8_t *write_value(uint8_t *at, const elmrt_channel *channel, float value) {
    float scale = table_float(&channel->scale);
    if (bits_of(scale) == 0u) {
        return elmrt_put_u32(at, is_finite(bits_of(value)) ? bits_of(value) : MISSING_FLOAT);
    }
    return elmrt_put_u16(at, to_int16((value - table_float(&channel->offset_or_safe)) / scale));
}

static uint8_t *write_sample(const elmrt_link *link, uint32_t now_us) {
    uint8_t flags = (uint8_t)((link->frozen ? SAMPLE_FROZEN : 0) | (link->age != 0u ? SAMPLE_HAS_AGE : 0));
    uint8_t *at = elmrt_put_u32(begin_frame(link, SAMPLE, flags, link->next_sample), now_us);
    for (uint8_t i = 0; i < link->settings.count; i++) {
        if (role_of(link, i) != ELMRT_ROLE_OUTPUT) {
            at = write_value(at, &link->settings.channels[i], link->settings.values[i]);
        }
    }
    return flags & SAMPLE_HAS_AGE ? elmrt_put_u32(at, link->age) : at;
}

static void clear_sample(elmrt_link *link) {
    link->next_sample++;
    link->referring = false;
    link->age = 0;
    clear_values(link, false);
}

bool elmrt_send(elmrt_link *link, uint32_t now_us) {
    bool queued = is_free(link);
    if (queued) {
        queue_frame(link, write_sample(link, now_us));
    }
    clear_sample(link);
    return queued;
}

const uint8_t *elmrt_take_sample(elmrt_link *link, uint32_t now_us) {
    const uint8_t *end = is_free(link) ? write_sample(link, now_us) : NULL;
    clear_sample(link);
    return end;
}

void elmrt_freeze(elmrt_link *link, bool frozen) {
    link->frozen = frozen;
}

/* Whether `sample` has been sent and is not older than `first`. The low 16 bits tell, and survive a wrap. */
static bool sent_since(const elmrt_link *link, uint16_t sample, uint16_t first) {
    return (uint16_t)(sample - first) < (uint16_t)(link->next_sample - first);
}

static bool are_outputs(const elmrt_link *link, const uint8_t *at, const uint8_t *end) {
    for (; at < end; at += OUTPUT_BYTES) {
        if (end - at < OUTPUT_BYTES || role_of(link, *at) != ELMRT_ROLE_OUTPUT || !is_finite(elmrt_get_u32(at + 1))) {
            return false;
        }
    }
    return true;
}

/* Only the first reply to a recent sample moves the deadline, so a host that repeats itself or lags cannot. */
static void take_reply(elmrt_link *link, const uint8_t *frame, const uint8_t *end, uint32_t now_us) {
    if (!are_outputs(link, frame + OUTPUTS_AT, end)) {
        return;
    }
    if (!(frame[FLAGS_AT] & REPLY_UNPROMPTED)) {
        uint16_t sample = elmrt_get_u16(frame + SEQUENCE_AT);
        uint32_t sent_us = elmrt_get_u32(frame + TIME_AT);
        if (!sent_since(link, sample, link->first_unanswered) || now_us - sent_us >= link->settings.timeout_us) {
            return;
        }
        link->first_unanswered = (uint16_t)(sample + 1u);
        link->answered_us = sent_us;
        link->answered = true;
    }
    if (link->answered) {
        link->status = elmrt_get_u16(frame + STATUS_AT);
        clear_values(link, true);
        for (const uint8_t *at = frame + OUTPUTS_AT; at < end; at += OUTPUT_BYTES) {
            store(link, *at, elmrt_get_u32(at + 1));
        }
    }
}

void elmrt_receive(elmrt_link *link, uint8_t byte, uint32_t now_us) {
    uint8_t *frame = link->settings.inbox;
    if (byte != 0u) {
        /* A packet that is too long is cut short, and so fails its check. */
        if (link->received < ELMRT_INBOX_BYTES(link->settings.count)) {
            frame[link->received++] = byte;
        }
        return;
    }
    uint16_t length = elmrt_unpack(frame, link->received);
    link->received = 0;
    if (length < ASK_BYTES || elmrt_get_u16(frame + LAYOUT_AT) != link->layout) {
        return;
    }
    if (frame[0] == REPLY && length >= OUTPUTS_AT) {
        take_reply(link, frame, frame + length, now_us);
    } else if (frame[0] == ASK && sent_since(link, elmrt_get_u16(frame + SEQUENCE_AT), link->first_after_hello)) {
        link->first_after_hello = (uint16_t)link->next_sample;
        link->asked = true;
        link->next_hello = 0;
    }
}

void elmrt_poll(elmrt_link *link, uint32_t now_us) {
    if (link->answered && now_us - link->answered_us >= link->settings.timeout_us) {
        link->answered = false;
        link->status = 0;
        clear_values(link, true);
    }
}

bool elmrt_has_output(const elmrt_link *link, uint8_t channel) {
    return role_of(link, channel) == ELMRT_ROLE_OUTPUT && is_finite(bits_of(link->settings.values[channel]));
}

float elmrt_output(const elmrt_link *link, uint8_t channel) {
    if (elmrt_has_output(link, channel)) {
        return link->settings.values[channel];
    }
    return channel < link->settings.count ? table_float(&link->settings.channels[channel].offset_or_safe) : 0.0f;
}

uint16_t elmrt_status(const elmrt_link *link) {
    return link->status;
}
