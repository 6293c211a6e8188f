/*
 * Sends numbered samples in blocks through ports of random room, with late references, freezes, skips and hellos.
 * Every packet must be whole, and hold exactly the samples that were accepted.
 */
#include "check.h"
#include "elmrt_block.h"

enum { SAMPLES = 3000, SAMPLE_BYTES = 10 };

static uint8_t accepted[4 * SAMPLES];
static uint8_t gathered[2000];
static uint16_t gathered_bytes;
static uint32_t seed = 1;

static uint32_t draw(uint32_t below) {
    seed = seed * 1664525u + 1013904223u;
    return (seed >> 8) % below;
}

/* Bit 0: sent. Bit 1: frozen. Bit 2: with an age. */
static void check_block(const uint8_t *payload, uint16_t length) {
    const uint8_t *at = payload + 12;
    uint32_t first = elmrt_get_u32(payload + 4), number = first;
    for (; at < payload + length; number++) {
        float flow;
        bool aged = number == first && (payload[3] & 2);
        memcpy(&flow, at, sizeof flow);
        CHECK(flow == (float)number + 0.123f && accepted[number] == (1 | (payload[3] & 1) << 1 | aged << 2));
        CHECK(!aged || elmrt_get_u32(at + SAMPLE_BYTES) == 5);
        accepted[number] = 0;
        at += SAMPLE_BYTES + (aged ? 4 : 0);
    }
    CHECK(at == payload + length && number - first <= 64);
}

static size_t take(elmrt_block *block, size_t room) {
    const uint8_t *bytes;
    size_t count = elmrt_block_transmit(block, &bytes, room);
    CHECK(count <= room);
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] != 0) {
            gathered[gathered_bytes++] = bytes[i];
        } else if (gathered_bytes > 0) {
            uint16_t length = elmrt_unpack(gathered, gathered_bytes);
            CHECK(length > 0 && (gathered[0] == 0x11 || gathered[0] == 0x13));
            if (gathered[0] == 0x13) {
                check_block(gathered, length);
            }
            gathered_bytes = 0;
        }
    }
    return count;
}

static int stream_through(uint16_t size, uint32_t most_room) {
    elmrt_link *link = start_board();
    uint8_t *buffer = malloc(size);
    elmrt_block block;
    int sent = 0;
    bool frozen = false;
    elmrt_block_begin(&block, link, buffer, size);
    for (int i = 0; i < SAMPLES; i++) {
        elmrt_block_skip(&block, draw(300) == 0 ? 3 : 0);
        uint32_t number = elmrt_sample_number(link);
        bool aged = draw(200) == 0;
        frozen ^= draw(300) == 0;
        elmrt_freeze(link, frozen);
        elmrt_set(link, FLOW, (float)number + 0.123f);
        elmrt_set(link, TEMPERATURE, 23.21f);
        elmrt_set_reference(link, TRUE_Y, 0.1f, number - (aged ? 5 : 0));
        if (elmrt_block_send(&block, 0)) {
            accepted[number] = (uint8_t)(1 | frozen << 1 | aged << 2);
            sent++;
        }
        if (draw(1000) == 0) {
            uint8_t ask[8] = {0x18};
            elmrt_put_u16(ask + 1, link->layout);
            elmrt_put_u32(ask + 4, number);
            deliver(link, packet(ask, sizeof ask), 0);
        }
        take(&block, draw(most_room));
        take(&block, draw(most_room));
    }
    elmrt_block_flush(&block);
    while (take(&block, 7) > 0) {
    }
    for (size_t i = 0; i < sizeof accepted; i++) {
        CHECK(accepted[i] == 0);
    }
    free(buffer);
    return sent;
}

int main(void) {
    for (uint16_t size = ELMRT_BLOCK_LEAST_BYTES(COUNT); size < 4000; size = (uint16_t)(size + 1 + size / 9)) {
        CHECK(stream_through(size, 100) > SAMPLES * 9 / 10);
        CHECK(stream_through(size, 8) < SAMPLES * 9 / 10);
    }
    return 0;
}
