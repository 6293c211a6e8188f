// A closed loop: the measurement on A0, a setpoint knob on A1, the actuator on the PWM pin 9.
//   elmrt record --port PORT -o steps.csv --limits u=0:255 --safe u=0
//   elmrt train steps.csv --target y --command u -o plant.elm
//   elmrt run plant.elm --port PORT --limits u=0:255 --safe u=0
#include <Elmrt.h>

enum { Y, SETPOINT, U_APPLIED, U };
ELMRT_CHANNELS(channels) = {
  ELMRT_INPUT("y"),
  ELMRT_INPUT("setpoint"),
  ELMRT_INPUT("u_applied"),
  ELMRT_OUTPUT("u", 0),  // 0 until the host answers, and again TIMEOUT_US after the last sample that it answered
};
const uint32_t PERIOD_US = 100000, TIMEOUT_US = 300000;

Elmrt<ELMRT_COUNT(channels)> host(Serial, channels, PERIOD_US, TIMEOUT_US);
int duty;

void setup() {
  Serial.begin(115200);
}

void loop() {
  host.update();
  if (host.due()) {
    host.set(Y, analogRead(A0));
    host.set(SETPOINT, analogRead(A1));
    host.set(U_APPLIED, duty);
    host.send();
  }
  duty = constrain(host.output(U), 0, 255) + 0.5;
  analogWrite(9, duty);
}
