/* The Arduino face of elmrt_link.h and elmrt_block.h, which document each call. */
#ifndef ELMRT_H
#define ELMRT_H

#include <Arduino.h>

#include "elmrt_block.h"
#include "elmrt_link.h"

template <size_t Count>
class Elmrt {
    static_assert(Count >= 1 && Count <= 255, "a link has from 1 to 255 channels");

public:
    Elmrt(Stream &port, const elmrt_channel (&channels)[Count], uint32_t periodMicros, uint32_t timeoutMicros)
        : port_(port) {
        elmrt_settings settings = {channels, Count, values_, inbox_, outbox_, periodMicros, timeoutMicros};
        elmrt_begin(&link_, &settings);
    }

    Elmrt(const Elmrt &) = delete;
    Elmrt &operator=(const Elmrt &) = delete;

    /* Moves the bytes that can move without waiting, and runs the fail-safe. Call it on every pass of loop(). */
    void update() {
        receive();
        transmit();
    }

    bool due() { return elmrt_due(&link_, micros()); }
    uint32_t sampleNumber() const { return elmrt_sample_number(&link_); }
    bool set(uint8_t channel, float value) { return elmrt_set(&link_, channel, value); }
    void freeze(bool frozen) { elmrt_freeze(&link_, frozen); }

    bool setReference(uint8_t channel, float value, uint32_t sample) {
        return elmrt_set_reference(&link_, channel, value, sample);
    }

    bool send() {
        bool queued = elmrt_send(&link_, micros());
        transmit();
        return queued;
    }

    bool has(uint8_t channel) const { return elmrt_has_output(current(), channel); }
    float output(uint8_t channel) const { return elmrt_output(current(), channel); }
    uint16_t status() const { return elmrt_status(current()); }

protected:
    void receive() {
        for (int waiting = port_.available(); waiting > 0; waiting--) {
            elmrt_receive(&link_, static_cast<uint8_t>(port_.read()), micros());
        }
        current();
    }

    /* Runs the fail-safe, so that a sketch which has waited since update() cannot read a reply that has expired. */
    __attribute__((noinline)) const elmrt_link *current() const {
        elmrt_poll(&link_, micros());
        return &link_;
    }

    /* The Due's Stream lacks availableForWrite(). The int overload wins wherever it compiles. */
    template <class Port>
    static auto roomOf(Port &port, int) -> decltype(port.availableForWrite()) { return port.availableForWrite(); }
    template <class Port>
    static int roomOf(Port &, long) { return 0; }

    /* Many cores always report no room. A port that has never reported any gets a whole frame, and may make us wait. */
    size_t room() {
        int reported = static_cast<int>(roomOf(port_, 0));
        if (reported > 0) {
            roomWhenNone_ = 0;
        }
        return reported > 0 ? static_cast<size_t>(reported) : roomWhenNone_;
    }

    void transmit() {
        const uint8_t *bytes;
        size_t count = elmrt_transmit(&link_, &bytes, room());
        if (count > 0) {
            port_.write(bytes, count);
        }
    }

    Stream &port_;
    size_t roomWhenNone_ = ELMRT_OUTBOX_BYTES(Count);
    mutable elmrt_link link_;
    float values_[Count];
    uint8_t inbox_[ELMRT_INBOX_BYTES(Count)];
    uint8_t outbox_[ELMRT_OUTBOX_BYTES(Count)];
};

/* The same, with the samples sent in blocks from a buffer of this many bytes. */
template <size_t Count, size_t Bytes>
class ElmrtBlocks : private Elmrt<Count> {
    static_assert(Bytes >= ELMRT_BLOCK_LEAST_BYTES(Count) && Bytes <= 32767, "the buffer is too small or too large");
    typedef Elmrt<Count> Link;

public:
    ElmrtBlocks(Stream &port, const elmrt_channel (&channels)[Count], uint32_t periodMicros, uint32_t timeoutMicros)
        : Link(port, channels, periodMicros, timeoutMicros) {
        elmrt_block_begin(&block_, &this->link_, buffer_, Bytes);
    }

    /* Only this writes to the port, and only a few bytes at a time, so that the next sample is not late. */
    void update() {
        const size_t most = 4 * Count + 4, room = Link::room();
        const uint8_t *bytes;
        Link::receive();
        size_t count = elmrt_block_transmit(&block_, &bytes, room < most ? room : most);
        if (count > 0) {
            this->port_.write(bytes, count);
        }
    }

    bool due() { return elmrt_block_due(&block_, micros()); }
    bool send() { return elmrt_block_send(&block_, micros()); }
    void skip(uint32_t samples) { elmrt_block_skip(&block_, samples); }
    void flush() { elmrt_block_flush(&block_); }

    using Link::freeze;
    using Link::has;
    using Link::output;
    using Link::sampleNumber;
    using Link::set;
    using Link::setReference;
    using Link::status;

private:
    elmrt_block block_;
    uint8_t buffer_[Bytes];
};

#endif
