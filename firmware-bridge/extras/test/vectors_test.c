/* Plays vectors.txt, whose path is the one argument, and prints how many vectors passed. */
#include <math.h>

#include "check.h"

static const char *word(void) {
    const char *next = strtok(NULL, " \n");
    CHECK(next != NULL);
    return next;
}

static double number(void) {
    return strtod(word(), NULL);
}

static stream hex(void) {
    stream out = {{0}, 0};
    for (const char *at = word(); *at; at += 2) {
        char pair[] = {at[0], at[1], '\0'};
        out.bytes[out.length++] = (uint8_t)strtoul(pair, NULL, 16);
    }
    return out;
}

static void check_next_field_is(const stream *actual) {
    stream expected = hex();
    CHECK(actual->length == expected.length && memcmp(actual->bytes, expected.bytes, expected.length) == 0);
}

static uint16_t unpack(stream *wire) {
    return elmrt_unpack(wire->bytes + 1, (uint16_t)(wire->length - 2));
}

static void check_packet(void) {
    stream payload = hex();
    stream *wire = packet(payload.bytes, payload.length);
    check_next_field_is(wire);
    CHECK(unpack(wire) == payload.length && memcmp(wire->bytes + 1, payload.bytes, payload.length) == 0);
}

static uint32_t check_sample(elmrt_link *link) {
    uint32_t now = (uint32_t)number();
    elmrt_freeze(link, number() != 0);
    uint32_t age = (uint32_t)number();
    CHECK(elmrt_set(link, FLOW, (float)number()));
    CHECK(elmrt_set(link, TEMPERATURE, (float)number()));
    CHECK(elmrt_set_reference(link, TRUE_Y, (float)number(), elmrt_sample_number(link) - age));
    CHECK(elmrt_send(link, now));
    check_next_field_is(drain(link));
    return now;
}

static void check_reply(elmrt_link *link, uint32_t now) {
    word();
    uint16_t status = (uint16_t)number();
    float y = (float)number();
    float u = (float)number();
    stream wire = hex();
    deliver(link, &wire, now);
    CHECK(elmrt_status(link) == status);
    CHECK(elmrt_has_output(link, Y) == !isnan(y) && elmrt_output(link, Y) == (isnan(y) ? 0 : y));
    CHECK(elmrt_has_output(link, U) == !isnan(u) && elmrt_output(link, U) == (isnan(u) ? SAFE_U : u));
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    FILE *file = fopen(argv[1], "r");
    CHECK(file != NULL);
    elmrt_link *link = start_board();
    uint32_t now = 0;
    int passed = 0;
    for (char line[2048]; fgets(line, sizeof line, file);) {
        if (line[0] == '#') {
            continue;
        }
        const char *kind = strtok(line, " ");
        if (strcmp(kind, "packet") == 0) {
            check_packet();
        } else if (strcmp(kind, "damaged") == 0) {
            stream wire = hex();
            CHECK(unpack(&wire) == 0);
        } else if (strcmp(kind, "hello") == 0) {
            check_next_field_is(drain(link));
        } else if (strcmp(kind, "sample") == 0) {
            now = check_sample(link);
        } else if (strcmp(kind, "reply") == 0) {
            check_reply(link, now);
        } else {
            CHECK(strcmp(kind, "ask") == 0);
            stream wire = hex();
            deliver(link, &wire, now);
        }
        passed++;
    }
    fclose(file);
    printf("%d\n", passed);
    return 0;
}
