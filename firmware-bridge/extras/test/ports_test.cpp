/* Prints how many bytes reach a port that never reports room, and one that has reported room and is now full. Then an
 * output just before its timeout and just after, with no update() between. */
#include <Elmrt.h>

ELMRT_CHANNELS(channels) = {ELMRT_INPUT("y"), ELMRT_OUTPUT("u", 0)};
static unsigned long now;

unsigned long micros() { return now; }

static size_t bytesSent(int firstRoom) {
    Stream port;
    Elmrt<ELMRT_COUNT(channels)> host(port, channels, 1000, 3000);
    port.room = firstRoom;
    for (int pass = 0; pass < 100; pass++, now += 1000, port.room = 0) {
        host.update();
        if (host.due()) {
            host.set(0, 1);
            host.send();
        }
    }
    return port.written;
}

struct Answered : Elmrt<ELMRT_COUNT(channels)> {
    explicit Answered(Stream &port) : Elmrt(port, channels, 1000, 3000) {
        send();
        uint8_t packet[ELMRT_HEADROOM + 19 + ELMRT_TAILROOM], *payload = packet + ELMRT_HEADROOM, *at = payload;
        *at++ = 0x19;
        at = elmrt_put_u16(at, link_.layout);
        *at++ = 0;
        at = elmrt_put_u16(elmrt_put_u32(elmrt_put_u32(at, 0), now), 0);
        *at++ = 1;
        const uint8_t *end = elmrt_pack(packet, payload, elmrt_put_u32(at, 0x40A00000u)); /* u is 5 */
        for (at = packet; at < end; at++) {
            elmrt_receive(&link_, *at, now);
        }
    }
};

int main() {
    printf("%zu %zu", bytesSent(0), bytesSent(3));
    Stream port;
    const Answered host(port);
    now += 2999;
    printf(" %g", host.output(1));
    now += 1;
    printf(" %g\n", host.output(1));
}
