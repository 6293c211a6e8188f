// Three axes as fast as an Uno encodes them, with a ramp in place of a digital sensor. Pin 2 stalls it.
#include <Elmrt.h>

ELMRT_CHANNELS(channels) = {ELMRT_INPUT_INT16("x", 1, 0), ELMRT_INPUT_INT16("y", 1, 0), ELMRT_INPUT_INT16("z", 1, 0)};
ElmrtBlocks<ELMRT_COUNT(channels), 512> host(Serial, channels, 625, 1000000);

void setup() {
  Serial.begin(500000);
}

void loop() {
  host.update();
  if (!(PIND & 4) && host.due()) {
    int16_t ramp = host.sampleNumber();
    host.set(0, ramp);
    host.set(1, -ramp);
    host.set(2, 1000);
    host.send();
  }
}
