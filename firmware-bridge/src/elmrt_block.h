/*
 * Sends a link's samples in blocks, for rates of some kilohertz. Use these functions in place of elmrt_due, elmrt_send
 * and elmrt_transmit; all others stay. Each sample is encoded as it comes, so no call takes much longer than another.
 */
#ifndef ELMRT_BLOCK_H
#define ELMRT_BLOCK_H

#include "elmrt_link.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The least buffer for a link with this many channels. A block takes up to half of the buffer, and 64 samples. */
#define ELMRT_BLOCK_LEAST_BYTES(count) (2u * (26u + 5u * (count)))

/* The fields are private. */
typedef struct {
    elmrt_link *link;
    uint8_t *ring;
    uint32_t crc;
    uint16_t size;
    uint16_t head;    /* where the next byte goes */
    uint16_t code;    /* where the COBS code of the last bytes is */
    uint16_t tail;    /* the next byte to send */
    uint16_t waiting; /* the bytes of finished blocks */
    uint16_t open;    /* the bytes of the unfinished one */
    uint8_t samples;  /* in the unfinished one */
    uint8_t flags;
} elmrt_block;

/* Starts on a link that has begun. The buffer has from ELMRT_BLOCK_LEAST_BYTES to 32,767 bytes. */
void elmrt_block_begin(elmrt_block *block, elmrt_link *link, uint8_t *buffer, uint16_t size);

/* True once a period. Periods that the caller slept through count as missed. */
bool elmrt_block_due(elmrt_block *block, uint32_t now_us);

/* Adds the sample to the block and clears it. Returns false if there is no room; the host then counts it lost. */
bool elmrt_block_send(elmrt_block *block, uint32_t now_us);

/* Says that samples were missed, as when a sensor's queue overflowed. The host cannot tell that from the clock. */
void elmrt_block_skip(elmrt_block *block, uint32_t samples);

/* Ends the block now, so that its samples need not wait for more. */
void elmrt_block_flush(elmrt_block *block);

/* As elmrt_transmit. */
size_t elmrt_block_transmit(elmrt_block *block, const uint8_t **bytes, size_t room);

#ifdef __cplusplus
}
#endif

#endif
