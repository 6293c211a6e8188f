/* Packets on a byte stream: 0x00, COBS(payload, CRC-32C of the payload), 0x00. Numbers are little-endian. */
#ifndef ELMRT_PACKET_H
#define ELMRT_PACKET_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ELMRT_CRC_BYTES 4u
#define ELMRT_CRC_START 0xFFFFFFFFu
#define ELMRT_FULL_COBS_CODE 0xFFu /* the one that stands for no zero */

/* What a packet gains over its payload before and after it. The headroom serves payloads of up to 1,500 bytes. */
#define ELMRT_HEADROOM 7u
#define ELMRT_TAILROOM (ELMRT_CRC_BYTES + 1u)

uint32_t elmrt_crc(const uint8_t *from, const uint8_t *end);

/* The same a byte at a time: begin with ELMRT_CRC_START, and invert the last result. */
uint32_t elmrt_crc_step(uint32_t crc, uint8_t byte);

/*
 * Turns the payload [from, end) into a packet that starts at `out`, and returns the packet's end. It works in place:
 * `out` lies at least ELMRT_HEADROOM before the payload, and ELMRT_TAILROOM after it is overwritten.
 */
uint8_t *elmrt_pack(uint8_t *out, const uint8_t *from, uint8_t *end);

/* Replaces what came between two zeros by its payload and returns the payload's length, or 0 if it is damaged. */
uint16_t elmrt_unpack(uint8_t *bytes, uint16_t length);

/* These return the address after the number. */
uint8_t *elmrt_put_u16(uint8_t *at, uint16_t value);
uint8_t *elmrt_put_u32(uint8_t *at, uint32_t value);

uint16_t elmrt_get_u16(const uint8_t *at);
uint32_t elmrt_get_u32(const uint8_t *at);

#ifdef __cplusplus
}
#endif

#endif
