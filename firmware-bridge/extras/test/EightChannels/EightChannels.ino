// What the size budget is measured on: eight channels sent, two received, and every call of the library.
#include <Elmrt.h>

ELMRT_CHANNELS(channels) = {
  ELMRT_INPUT("sensor_1"), ELMRT_INPUT("sensor_2"), ELMRT_INPUT("sensor_3"), ELMRT_INPUT("sensor_4"),
  ELMRT_INPUT("sensor_5"), ELMRT_INPUT("sensor_6"), ELMRT_INPUT_INT16("temperature", 0.01, 20),
  ELMRT_REFERENCE("level"), ELMRT_OUTPUT("level", 0), ELMRT_OUTPUT("level_sd", 0),
};
Elmrt<ELMRT_COUNT(channels)> host(Serial, channels, 10000, 30000);
volatile float pin;  // stands for the sensors and actuators, so that nothing is optimised away

void setup() {
  Serial.begin(115200);
}

void loop() {
  host.update();
  if (host.due()) {
    for (uint8_t i = 0; i < 7; i++) host.set(i, pin);
    host.setReference(7, pin, host.sampleNumber() - 5);
    host.freeze(host.status() != 0);
    host.send();
  }
  if (host.has(9)) pin = host.output(8);
}
