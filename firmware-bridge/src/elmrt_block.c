#include "elmrt_block.h"

#include <string.h>

enum { BLOCK = 0x13, FLAGS_AT = 3, VALUES_AT = 12, HAS_AGE = 2 };
enum { MOST_SAMPLES = 64, MOST_BYTES = 1200 };

/* Beside a sample's bytes: two zeros, the CRC, and COBS codes for the longest sample. */
#define OVERHEAD (2u + ELMRT_CRC_BYTES + 6u)

void elmrt_block_begin(elmrt_block *block, elmrt_link *link, uint8_t *buffer, uint16_t size) {
    memset(block, 0, sizeof *block);
    block->link = link;
    block->ring = buffer;
    block->size = size;
}

static void put(elmrt_block *block, uint8_t byte) {
    block->ring[block->head] = byte;
    block->head = block->head + 1u < block->size ? (uint16_t)(block->head + 1u) : 0u;
    block->open++;
}

static void put_code(elmrt_block *block) {
    block->code = block->head;
    put(block, 1);
}

static void encode(elmrt_block *block, const uint8_t *from, const uint8_t *end) {
    for (; from < end; from++) {
        block->crc = elmrt_crc_step(block->crc, *from);
        if (*from != 0u) {
            put(block, *from);
        }
        if (*from == 0u || ++block->ring[block->code] == ELMRT_FULL_COBS_CODE) {
            put_code(block);
        }
    }
}

void elmrt_block_flush(elmrt_block *block) {
    if (block->samples > 0u) {
        uint8_t crc[ELMRT_CRC_BYTES];
        const uint8_t *end = elmrt_put_u32(crc, ~block->crc);
        encode(block, crc, end);
        put(block, 0);
        block->waiting = (uint16_t)(block->waiting + block->open);
        block->open = 0;
        block->samples = 0;
    }
}

void elmrt_block_skip(elmrt_block *block, uint32_t samples) {
    if (samples > 0u) {
        elmrt_block_flush(block);
        block->link->next_sample += samples;
        block->link->age += block->link->referring ? samples : 0u;
    }
}

bool elmrt_block_due(elmrt_block *block, uint32_t now_us) {
    elmrt_link *link = block->link;
    uint32_t before = link->due_us;
    bool first = link->next_sample == 0u;
    if (!elmrt_due(link, now_us)) {
        return false;
    }
    uint32_t period = link->settings.period_us;
    if (!first && period > 0u && link->due_us - before != period) {
        elmrt_block_skip(block, (link->due_us - before) / period - 1u);
    }
    return true;
}

bool elmrt_block_send(elmrt_block *block, uint32_t now_us) {
    uint8_t *payload = block->link->settings.outbox + ELMRT_HEADROOM;
    const uint8_t *end = elmrt_take_sample(block->link, now_us);
    uint16_t bytes = end ? (uint16_t)(end - payload) : 0u;
    /* There must be room to end this block and to send the sample as the next. */
    if (!end || 2u * OVERHEAD + block->waiting + block->open + bytes > block->size) {
        elmrt_block_flush(block);
        return false;
    }
    /* A block's flags hold for all its samples, and only its first can have an age. */
    if (payload[FLAGS_AT] != block->flags) {
        elmrt_block_flush(block);
    }
    if (block->samples++ == 0u) {
        block->flags = payload[FLAGS_AT] & (uint8_t)~HAS_AGE;
        block->crc = ELMRT_CRC_START;
        payload[0] = BLOCK;
        put(block, 0);
        put_code(block);
        encode(block, payload, end);
    } else {
        encode(block, payload + VALUES_AT, end);
    }
    uint16_t with_next = (uint16_t)(block->open + bytes + OVERHEAD);
    if (block->samples == MOST_SAMPLES || with_next > block->size / 2u || with_next > MOST_BYTES) {
        elmrt_block_flush(block);
    }
    return true;
}

/* While a hello is due the link takes no sample, so the blocks before it run out and none is cut in two. */
size_t elmrt_block_transmit(elmrt_block *block, const uint8_t **bytes, size_t room) {
    if (block->link->next_hello < block->link->settings.count) {
        elmrt_block_flush(block);
    }
    if (block->waiting == 0u) {
        return elmrt_transmit(block->link, bytes, room);
    }
    uint16_t to_end = (uint16_t)(block->size - block->tail);
    uint16_t count = block->waiting < to_end ? block->waiting : to_end;
    count = count < room ? count : (uint16_t)room;
    *bytes = block->ring + block->tail;
    block->tail = count < to_end ? (uint16_t)(block->tail + count) : 0u;
    block->waiting = (uint16_t)(block->waiting - count);
    return count;
}
