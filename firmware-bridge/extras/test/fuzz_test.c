/* A seeded fuzz of the decoder: noise, damaged replies, and intact packets with arbitrary payloads. */
#include <math.h>

#include "check.h"

enum { ROUNDS = 50000 };

static uint32_t below(uint32_t bound) {
    static uint32_t state = 2463534242u;
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return state % bound;
}

static const stream *noise(void) {
    static stream wire;
    wire.length = below(300);
    uint32_t zeros = below(3) * 16u;
    for (size_t i = 0; i < wire.length; i++) {
        wire.bytes[i] = below(256) < zeros ? 0u : (uint8_t)below(256);
    }
    return &wire;
}

/* Changes or drops a byte between the delimiters, or cuts the packet off there. */
static const stream *damaged(stream *wire) {
    size_t at = 1u + below((uint32_t)wire->length - 2u);
    switch (below(3)) {
    case 0:
        wire->bytes[at] ^= (uint8_t)(1u + below(255));
        break;
    case 1:
        wire->length--;
        memmove(wire->bytes + at, wire->bytes + at + 1, wire->length - at);
        break;
    default:
        wire->length = at;
    }
    return wire;
}

/* Passes the CRC, so that it reaches the code behind it. */
static const stream *mutant(const uint8_t *reply_bytes) {
    uint8_t payload[64];
    for (size_t i = 0; i < sizeof payload; i++) {
        payload[i] = i < REPLY_BYTES && below(12) > 0u ? reply_bytes[i] : (uint8_t)below(below(2) ? 256 : 6);
    }
    payload[0] = (uint8_t)(payload[0] - (below(8) == 0u));
    return packet(payload, below(2) ? REPLY_BYTES : below(sizeof payload));
}

static uint32_t next_sample(elmrt_link *link, uint32_t now) {
    drain(link);
    CHECK(elmrt_send(link, now));
    return elmrt_sample_number(link) - 1u;
}

int main(void) {
    elmrt_link *link = start_board();
    for (uint32_t round = 0, now = 0; round < ROUNDS; round++, now += PERIOD) {
        deliver(link, mutant(reply_payload(link, next_sample(link, now), now, U, -1)), now);
        float before = elmrt_output(link, U);
        CHECK(isfinite(before) && isfinite(elmrt_output(link, Y)));

        uint32_t sample = next_sample(link, now);
        deliver(link, below(2) ? noise() : damaged(reply(link, sample, now, U, -2)), now);
        CHECK(elmrt_output(link, U) == before);

        deliver(link, reply(link, sample, now, U, (float)round), now);
        CHECK(elmrt_output(link, U) == (float)round);
    }
    return 0;
}
