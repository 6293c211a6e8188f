/* What the C tests share: an assertion, and a board whose buffers have no slack for the sanitizer to miss. */
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "elmrt_link.h"

#define CHECK(condition)                                                     \
    do {                                                                     \
        if (!(condition)) {                                                  \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition); \
            exit(1);                                                         \
        }                                                                    \
    } while (0)

enum { FLOW, TEMPERATURE, TRUE_Y, Y, U, COUNT };
enum { PERIOD = 100000, TIMEOUT = 300000, SAFE_U = 7, MOST_BYTES = 16384 };

typedef struct {
    uint8_t bytes[MOST_BYTES];
    size_t length;
} stream;

/* The board of vectors.txt, just started. */
static inline elmrt_link *start_board(void) {
    ELMRT_CHANNELS(channels) = {
        ELMRT_INPUT("flow"), ELMRT_INPUT_INT16("t°C", 0.01f, 20), ELMRT_REFERENCE("y"),
        ELMRT_OUTPUT("y", 0), ELMRT_OUTPUT("u", SAFE_U),
    };
    static elmrt_link link;
    static float values[COUNT];
    static uint8_t inbox[ELMRT_INBOX_BYTES(COUNT)];
    static uint8_t outbox[ELMRT_OUTBOX_BYTES(COUNT)];
    elmrt_settings settings = {channels, COUNT, values, inbox, outbox, PERIOD, TIMEOUT};
    elmrt_begin(&link, &settings);
    return &link;
}

/* All that the board has to say, taken through a port with room for seven bytes. */
static inline const stream *drain(elmrt_link *link) {
    static stream sent;
    const uint8_t *bytes;
    sent.length = 0;
    for (size_t count; (count = elmrt_transmit(link, &bytes, 7)) > 0; sent.length += count) {
        CHECK(count <= 7 && sent.length + count <= MOST_BYTES);
        memcpy(sent.bytes + sent.length, bytes, count);
    }
    return &sent;
}

static inline void deliver(elmrt_link *link, const stream *wire, uint32_t now) {
    for (size_t i = 0; i < wire->length; i++) {
        elmrt_receive(link, wire->bytes[i], now);
    }
}

static inline stream *packet(const uint8_t *payload, size_t length) {
    static stream wire;
    uint8_t *from = memcpy(wire.bytes + ELMRT_HEADROOM, payload, length);
    wire.length = (size_t)(elmrt_pack(wire.bytes, from, from + length) - wire.bytes);
    return &wire;
}

enum { REPLY_BYTES = 19 };

/* The payload of a reply that holds one output. */
static inline uint8_t *reply_payload(const elmrt_link *link, uint32_t sample, uint32_t sent, uint8_t output, float value) {
    static uint8_t payload[REPLY_BYTES];
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    memset(payload, 0, sizeof payload);
    payload[0] = 0x19;
    elmrt_put_u16(payload + 1, link->layout);
    elmrt_put_u32(elmrt_put_u32(payload + 4, sample), sent);
    payload[14] = output;
    elmrt_put_u32(payload + 15, bits);
    return payload;
}

static inline stream *reply(const elmrt_link *link, uint32_t sample, uint32_t sent, uint8_t output, float value) {
    return packet(reply_payload(link, sample, sent, output, value), REPLY_BYTES);
}

#endif
