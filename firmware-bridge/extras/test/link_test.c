/* Scenarios for the fail-safe, the schedule and the samples. */
#include <math.h>

#include "check.h"

/* Close enough to the timer's wrap that every scenario crosses it. */
#define START (0u - 150000u)

static void send_at(elmrt_link *link, uint32_t now) {
    CHECK(elmrt_send(link, now));
    drain(link);
}

static float u_at(elmrt_link *link, uint32_t now) {
    elmrt_poll(link, now);
    return elmrt_output(link, U);
}

/* A board whose first sample, sent at START, has been answered with u = 50. */
static elmrt_link *answered_board(void) {
    elmrt_link *link = start_board();
    drain(link);
    send_at(link, START);
    CHECK(u_at(link, START) == SAFE_U && !elmrt_has_output(link, U));
    deliver(link, reply(link, 0, START, U, 50), START + 1000);
    CHECK(u_at(link, START + 1000) == 50);
    return link;
}

static void a_reply_holds_until_its_sample_is_too_old_and_never_comes_back(void) {
    elmrt_link *link = answered_board();
    CHECK(u_at(link, START + TIMEOUT - 1) == 50);
    CHECK(u_at(link, START + TIMEOUT) == SAFE_U);
    CHECK(u_at(link, START) == SAFE_U); /* one wrap later */
}

static void repeated_overtaken_stale_and_early_replies_are_ignored(void) {
    elmrt_link *link = answered_board();
    send_at(link, START + PERIOD);
    send_at(link, START + 2 * PERIOD);
    uint32_t now = START + 2 * PERIOD;
    deliver(link, reply(link, 2, now, U, 52), now);
    deliver(link, reply(link, 2, now, U, 1), now);
    deliver(link, reply(link, 1, START + PERIOD, U, 2), now);
    deliver(link, reply(link, 3, now, U, 3), now);
    CHECK(u_at(link, now) == 52);

    send_at(link, now);
    CHECK(u_at(link, now + TIMEOUT) == SAFE_U);
    deliver(link, reply(link, 3, now, U, 4), now + TIMEOUT);
    CHECK(elmrt_output(link, U) == SAFE_U);
}

static void an_unprompted_reply_changes_the_value_but_not_the_deadline(void) {
    elmrt_link *link = answered_board();
    uint8_t *payload = reply_payload(link, 0, START + PERIOD, U, 20);
    payload[3] = 1;
    const stream *wire = packet(payload, REPLY_BYTES);
    deliver(link, wire, START + PERIOD);
    CHECK(u_at(link, START + PERIOD) == 20);
    CHECK(u_at(link, START + TIMEOUT) == SAFE_U);
    deliver(link, wire, START + TIMEOUT);
    CHECK(u_at(link, START + TIMEOUT) == SAFE_U);
}

static void an_output_that_a_reply_lacks_is_safe_at_once(void) {
    elmrt_link *link = answered_board();
    send_at(link, START);
    deliver(link, reply(link, 1, START, Y, 3), START);
    CHECK(elmrt_output(link, Y) == 3 && u_at(link, START) == SAFE_U && !elmrt_has_output(link, U));
}

static void a_reply_that_breaks_the_format_is_ignored(void) {
    elmrt_link *link = answered_board();
    send_at(link, START);
    deliver(link, reply(link, 1, START, U, NAN), START);
    deliver(link, reply(link, 1, START, U, INFINITY), START);
    deliver(link, reply(link, 1, START, FLOW, 1), START);
    deliver(link, reply(link, 1, START, COUNT, 1), START);
    deliver(link, packet(reply_payload(link, 1, START, U, 1), REPLY_BYTES - 1), START);
    for (int version_or_layout = 0; version_or_layout < 2; version_or_layout++) {
        uint8_t *payload = reply_payload(link, 1, START, U, 1);
        payload[version_or_layout] ^= 0x30;
        deliver(link, packet(payload, REPLY_BYTES), START);
    }
    CHECK(u_at(link, START) == 50);
}

static void sample_numbers_may_wrap(void) {
    elmrt_link *link = answered_board();
    for (link->next_sample = 0u - 2u; link->next_sample != 2u;) {
        uint32_t sample = elmrt_sample_number(link);
        send_at(link, START);
        deliver(link, reply(link, sample, START, U, (float)(sample + 2u)), START);
        CHECK(u_at(link, START) == (float)(sample + 2u));
    }
}

static void only_the_first_of_several_asks_repeats_the_hello(void) {
    elmrt_link *link = answered_board();
    uint8_t *payload = reply_payload(link, 0, 0, 0, 0);
    payload[0] = 0x18;
    const stream *ask = packet(payload, 8);
    deliver(link, ask, START);
    CHECK(drain(link)->length > 0);
    deliver(link, ask, START);
    CHECK(drain(link)->length == 0);
}

static void samples_keep_to_the_schedule_and_wait_for_the_port(void) {
    elmrt_link *link = start_board();
    CHECK(!elmrt_due(link, START));
    drain(link);
    CHECK(elmrt_due(link, START) && elmrt_send(link, START));
    CHECK(!elmrt_due(link, START + PERIOD) && !elmrt_send(link, START) && elmrt_sample_number(link) == 2);
    drain(link);
    CHECK(elmrt_due(link, START + PERIOD + 500));
    CHECK(!elmrt_due(link, START + 2 * PERIOD - 1) && elmrt_due(link, START + 2 * PERIOD));
    CHECK(elmrt_due(link, START + 9 * PERIOD) && !elmrt_due(link, START + 9 * PERIOD + 1));
}

static const uint8_t *sample_payload(elmrt_link *link) {
    static stream wire;
    CHECK(elmrt_send(link, START));
    wire = *drain(link);
    CHECK(elmrt_unpack(wire.bytes + 1, (uint16_t)(wire.length - 2)) > 0);
    return wire.bytes + 1;
}

static void a_value_that_is_unset_or_does_not_fit_is_missing(void) {
    elmrt_link *link = answered_board();
    const float misfits[] = {347.68f, -307.68f, 675.36f, 1e30f, -1e30f, -251638.25f, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < ELMRT_COUNT(misfits); i++) {
        elmrt_set(link, TEMPERATURE, misfits[i]);
        CHECK(elmrt_get_u16(sample_payload(link) + 16) == 0x8000u);
    }
    elmrt_set(link, FLOW, 1);
    CHECK(elmrt_get_u32(sample_payload(link) + 12) == 0x3F800000u);
    CHECK(elmrt_get_u32(sample_payload(link) + 12) == 0x7FC00000u);
}

static void one_sample_carries_references_of_one_age(void) {
    elmrt_link *link = answered_board();
    CHECK(!elmrt_set(link, U, 1) && !elmrt_set(link, COUNT, 1) && !elmrt_set_reference(link, FLOW, 1, 0));
    CHECK(elmrt_set_reference(link, TRUE_Y, 1, 0) && !elmrt_set(link, TRUE_Y, 2));
    CHECK(elmrt_get_u32(sample_payload(link) + 22) == 1);
    CHECK(elmrt_set(link, TRUE_Y, 2) && sample_payload(link)[3] == 0);
}

/* Tables of every size, with the longest names, samples and replies, in buffers of exactly the stated size. */
static void the_stated_buffers_suffice(void) {
    static elmrt_channel channels[255];
    static uint8_t payload[14 + 5 * 255];
    for (unsigned count = 1; count <= 255; count++) {
        for (uint8_t role = ELMRT_ROLE_REFERENCE; role <= ELMRT_ROLE_OUTPUT; role++) {
            for (unsigned i = 0; i < count; i++) {
                memset(channels[i].name, 'x', ELMRT_NAME_BYTES);
                channels[i].role = role;
                payload[14 + 5 * i] = (uint8_t)i;
                elmrt_put_u32(payload + 15 + 5 * i, 0x3F9E0652u);
            }
            elmrt_settings settings = {
                channels, (uint8_t)count, malloc(count * sizeof(float)), malloc(ELMRT_INBOX_BYTES(count)),
                malloc(ELMRT_OUTBOX_BYTES(count)), PERIOD, TIMEOUT,
            };
            elmrt_link link;
            elmrt_begin(&link, &settings);
            drain(&link);
            for (unsigned i = 0; i < count; i++) {
                elmrt_set_reference(&link, (uint8_t)i, 1.2345679f, 1);
            }
            send_at(&link, START);
            memcpy(payload, reply_payload(&link, 0, START, 0, 0), 14);
            deliver(&link, packet(payload, 14 + 5 * count), START);
            CHECK(elmrt_has_output(&link, (uint8_t)(count - 1)) == (role == ELMRT_ROLE_OUTPUT));
            free(settings.values);
            free(settings.inbox);
            free(settings.outbox);
        }
    }
}

int main(void) {
    a_reply_holds_until_its_sample_is_too_old_and_never_comes_back();
    repeated_overtaken_stale_and_early_replies_are_ignored();
    an_unprompted_reply_changes_the_value_but_not_the_deadline();
    an_output_that_a_reply_lacks_is_safe_at_once();
    a_reply_that_breaks_the_format_is_ignored();
    sample_numbers_may_wrap();
    only_the_first_of_several_asks_repeats_the_hello();
    samples_keep_to_the_schedule_and_wait_for_the_port();
    a_value_that_is_unset_or_does_not_fit_is_missing();
    one_sample_carries_references_of_one_age();
    the_stated_buffers_suffice();
    return 0;
}
