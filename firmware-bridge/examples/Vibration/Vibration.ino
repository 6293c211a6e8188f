// Streams the three axes of an analogue accelerometer in blocks, for a model trained with --window.
// The host answers each window with the machine's state, and any but the first label lights a lamp.
#include <Elmrt.h>

#ifdef ARDUINO_ARCH_ESP32  // most lack A1 and A2, and their pin 9 belongs to the flash
const int AXIS_PINS[] = {A0, A3, A4}, LAMP_PIN = MOSI;
#else
const int AXIS_PINS[] = {A0, A1, A2}, LAMP_PIN = 9;
#endif

enum { X, Y, Z, STATE };
ELMRT_CHANNELS(channels) = {
  ELMRT_INPUT_INT16("x", 1, 0),
  ELMRT_INPUT_INT16("y", 1, 0),
  ELMRT_INPUT_INT16("z", 1, 0),
  ELMRT_OUTPUT("state", 1),  // without a host, the lamp is on
};
// An Uno's converter needs a third of this period. The timeout must outlast the model's hop.
const uint32_t PERIOD_US = 1000, TIMEOUT_US = 3000000;

ElmrtBlocks<ELMRT_COUNT(channels), 512> host(Serial, channels, PERIOD_US, TIMEOUT_US);

void setup() {
  Serial.begin(500000);
}

void loop() {
  host.update();
  if (host.due()) {
    for (int axis = X; axis <= Z; axis++) {
      host.set(axis, analogRead(AXIS_PINS[axis]));
    }
    host.send();
    analogWrite(LAMP_PIN, host.output(STATE) != 0 ? 255 : 0);
  }
}
