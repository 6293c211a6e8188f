/*
 * The board's end of an elmrt link: hello, samples out, replies in, and the fail-safe.
 *
 * C99. The caller owns all memory, moves the bytes and passes the time: a microsecond counter that wraps at 2^32.
 * No function blocks. Call them all from one thread, never from an interrupt.
 *
 * Compile elmrt_link.c and elmrt_packet.c, and for blocks elmrt_block.c. With a table from ELMRT_CHANNELS:
 *
 *     static float values[ELMRT_COUNT(channels)];
 *     static uint8_t inbox[ELMRT_INBOX_BYTES(ELMRT_COUNT(channels))];
 *     static uint8_t outbox[ELMRT_OUTBOX_BYTES(ELMRT_COUNT(channels))];
 *     elmrt_settings settings = {channels, ELMRT_COUNT(channels), values, inbox, outbox, 100000, 300000};
 *     elmrt_link host;
 *     elmrt_begin(&host, &settings);
 *     for (;;) {
 *         while (uart_has_byte()) elmrt_receive(&host, uart_read(), now_us());
 *         elmrt_poll(&host, now_us());
 *         if (elmrt_due(&host, now_us())) {
 *             elmrt_set(&host, FLOW, read_flow());
 *             elmrt_send(&host, now_us());
 *         }
 *         const uint8_t *bytes;
 *         size_t count = elmrt_transmit(&host, &bytes, uart_room());
 *         uart_write(bytes, count);
 *         show(elmrt_output(&host, NO2));
 *     }
 */
#ifndef ELMRT_LINK_H
#define ELMRT_LINK_H

#include <stdbool.h>
#include <stddef.h>

#include "elmrt_packet.h"

#ifdef __AVR__
#include <avr/pgmspace.h>
#define ELMRT_IN_FLASH PROGMEM
#else
#define ELMRT_IN_FLASH
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define ELMRT_NAME_BYTES 32u /* with the closing NUL */

enum { ELMRT_ROLE_INPUT, ELMRT_ROLE_REFERENCE, ELMRT_ROLE_OUTPUT };

typedef struct {
    char name[ELMRT_NAME_BYTES];
    uint8_t role;
    float scale; /* 0 sends a float32; otherwise an int16, with value = offset + scale * int16 */
    float offset_or_safe;
} elmrt_channel;

/* Declares the table of channels. On an AVR it must lie in flash, which this sees to. */
#define ELMRT_CHANNELS(table) static const elmrt_channel table[] ELMRT_IN_FLASH
#define ELMRT_COUNT(table) (sizeof(table) / sizeof((table)[0]))

/* A value that belongs to the sample that carries it. */
#define ELMRT_INPUT(name) {name, ELMRT_ROLE_INPUT, 0, 0}
#define ELMRT_INPUT_INT16(name, scale, offset) {name, ELMRT_ROLE_INPUT, scale, offset}
/* A true value to learn from, which may belong to an earlier sample. */
#define ELMRT_REFERENCE(name) {name, ELMRT_ROLE_REFERENCE, 0, 0}
#define ELMRT_REFERENCE_INT16(name, scale, offset) {name, ELMRT_ROLE_REFERENCE, scale, offset}
/* A prediction or command from the host, and the value that it has without a timely reply. */
#define ELMRT_OUTPUT(name, safe) {name, ELMRT_ROLE_OUTPUT, 0, safe}

/* The buffers of a link with this many channels: for a reply, and for a sample or one part of the hello. */
#define ELMRT_INBOX_BYTES(count) (19u + 5u * (count) + (count) / 32u)
#define ELMRT_OUTBOX_BYTES(count) \
    (ELMRT_HEADROOM + ((count) > 8u ? 16u + 4u * (count) : 19u + ELMRT_NAME_BYTES) + ELMRT_TAILROOM)

typedef struct {
    const elmrt_channel *channels; /* declared with ELMRT_CHANNELS */
    uint8_t count;
    float *values;       /* `count` of them */
    uint8_t *inbox;      /* ELMRT_INBOX_BYTES(count) */
    uint8_t *outbox;     /* ELMRT_OUTBOX_BYTES(count) */
    uint32_t period_us;  /* 0 if samples follow no schedule */
    uint32_t timeout_us; /* a reply holds until this long after its sample was sent */
} elmrt_settings;

/* The fields are private. */
typedef struct {
    elmrt_settings settings;
    uint8_t *unsent;
    uint8_t *unsent_end;
    uint32_t next_sample;
    uint32_t age; /* of the references that are set */
    uint32_t due_us;
    uint32_t answered_us; /* when the sample of the reply in force was sent */
    uint16_t first_unanswered;
    uint16_t first_after_hello;
    uint16_t received;
    uint16_t layout;
    uint16_t status;
    uint8_t next_hello; /* the channel to announce next; `count` once all are out */
    bool asked; /* for a hello, since the start */
    bool answered;
    bool referring;
    bool frozen;
} elmrt_link;

/* Starts the link, with every output safe, and queues the hello. */
void elmrt_begin(elmrt_link *link, const elmrt_settings *settings);

/* Takes one byte from the serial port. */
void elmrt_receive(elmrt_link *link, uint8_t byte, uint32_t now_us);

/* Hands over up to `room` bytes for the serial port and returns their number. They last until the next call. */
size_t elmrt_transmit(elmrt_link *link, const uint8_t **bytes, size_t room);

/* The fail-safe: drops a reply that has grown too old. Call it on every pass of the main loop. */
void elmrt_poll(elmrt_link *link, uint32_t now_us);

/* True once a period, as soon as the link is free to send. Periods that the caller slept through are skipped. */
bool elmrt_due(elmrt_link *link, uint32_t now_us);

/* The number of the sample that is being filled. Keep it to send that sample's reference later. */
uint32_t elmrt_sample_number(const elmrt_link *link);

/*
 * Sets an input or reference of the sample that is being filled. What is not set, not finite or beyond an int16
 * channel's range goes as missing. Returns false for an output, and as elmrt_set_reference does.
 */
bool elmrt_set(elmrt_link *link, uint8_t channel, float value);

/*
 * Sets the reference for an earlier sample; it travels with the next one. Returns false if the channel is no reference,
 * or if a reference for a different sample is waiting: try again after elmrt_send.
 */
bool elmrt_set_reference(elmrt_link *link, uint8_t channel, float value, uint32_t sample);

/* Queues the sample and clears it. Returns false if earlier bytes are still waiting; the host then counts it lost. */
bool elmrt_send(elmrt_link *link, uint32_t now_us);

/* For elmrt_block.c: as elmrt_send, but leaves the payload in the outbox, not queued. Returns its end, or NULL. */
const uint8_t *elmrt_take_sample(elmrt_link *link, uint32_t now_us);

/* Stops or resumes the host's learning, from the next sample on. */
void elmrt_freeze(elmrt_link *link, bool frozen);

/* Whether a reply is in force and holds this output. */
bool elmrt_has_output(const elmrt_link *link, uint8_t channel);

/* The host's value if elmrt_has_output, otherwise the safe value. */
float elmrt_output(const elmrt_link *link, uint8_t channel);

/* A flag of elmrt_status in a closed loop: an output reads beyond the range that --keep gives it. */
#define ELMRT_LIMIT_EXCEEDED 128u

/* The status flags of the reply in force, or 0 without one. */
uint16_t elmrt_status(const elmrt_link *link);

#ifdef __cplusplus
}
#endif

#endif
