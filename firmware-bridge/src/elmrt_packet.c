#include "elmrt_packet.h"

#define CRC_POLYNOMIAL 0x82F63B78u /* Castagnoli, reflected */
#define CRC_RESIDUE 0x48674BC7u    /* the CRC of any payload followed by its own CRC */

/* Bit by bit: a table would cost a quarter of the flash budget, and this outruns the serial line. */
uint32_t elmrt_crc_step(uint32_t crc, uint8_t byte) {
    crc ^= byte;
    for (uint8_t bit = 0; bit < 8u; bit++) {
        uint8_t odd = (uint8_t)crc & 1u;
        crc >>= 1;
        if (odd) {
            crc ^= CRC_POLYNOMIAL;
        }
    }
    return crc;
}

uint32_t elmrt_crc(const uint8_t *from, const uint8_t *end) {
    uint32_t crc = ELMRT_CRC_START;
    while (from < end) {
        crc = elmrt_crc_step(crc, *from++);
    }
    return ~crc;
}

uint8_t *elmrt_pack(uint8_t *out, const uint8_t *from, uint8_t *end) {
    end = elmrt_put_u32(end, elmrt_crc(from, end));
    *out++ = 0;
    uint8_t *code = out++;
    *code = 1;
    while (from < end) {
        uint8_t byte = *from++;
        if (byte != 0u) {
            *out++ = byte;
            ++*code;
        }
        if (byte == 0u || *code == ELMRT_FULL_COBS_CODE) {
            code = out++;
            *code = 1;
        }
    }
    *out++ = 0;
    return out;
}

uint16_t elmrt_unpack(uint8_t *bytes, uint16_t length) {
    uint8_t *out = bytes;
    uint8_t code = ELMRT_FULL_COBS_CODE;
    uint8_t left = 0;
    for (const uint8_t *in = bytes; length > 0u; length--, in++) {
        if (left > 0u) {
            *out++ = *in;
        } else {
            if (code != ELMRT_FULL_COBS_CODE) {
                *out++ = 0;
            }
            left = code = *in;
        }
        left--;
    }
    length = (uint16_t)(out - bytes);
    if (left != 0u || length < ELMRT_CRC_BYTES || elmrt_crc(bytes, out) != CRC_RESIDUE) {
        return 0;
    }
    return (uint16_t)(length - ELMRT_CRC_BYTES);
}

uint8_t *elmrt_put_u16(uint8_t *at, uint16_t value) {
    at[0] = (uint8_t)value;
    at[1] = (uint8_t)(value >> 8);
    return at + 2;
}

uint8_t *elmrt_put_u32(uint8_t *at, uint32_t value) {
    return elmrt_put_u16(elmrt_put_u16(at, (uint16_t)value), (uint16_t)(value >> 16));
}

uint16_t elmrt_get_u16(const uint8_t *at) {
    return (uint16_t)(at[0] | (uint16_t)at[1] << 8);
}

uint32_t elmrt_get_u32(const uint8_t *at) {
    return elmrt_get_u16(at) | (uint32_t)elmrt_get_u16(at + 2) << 16;
}
