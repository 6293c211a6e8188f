// Two coupled loops. Pin 13 pulses for each sample that finds an output beyond the range that it is to keep.
#include <Elmrt.h>

enum { Y1, Y2, Y1_SETPOINT, Y2_SETPOINT, U1_APPLIED, U2_APPLIED, U1, U2 };
ELMRT_CHANNELS(channels) = {
  ELMRT_INPUT("y1"),
  ELMRT_INPUT("y2"),
  ELMRT_INPUT("y1_setpoint"),
  ELMRT_INPUT("y2_setpoint"),
  ELMRT_INPUT("u1_applied"),
  ELMRT_INPUT("u2_applied"),
  ELMRT_OUTPUT("u1", 0),
  ELMRT_OUTPUT("u2", 0),
};

Elmrt<ELMRT_COUNT(channels)> host(Serial, channels, 100000, 300000);
int duties[2];

void setup() {
  Serial.begin(115200);
  pinMode(13, OUTPUT);
}

void loop() {
  host.update();
  if (host.due()) {
    digitalWrite(13, (host.status() & ELMRT_LIMIT_EXCEEDED) != 0);
    digitalWrite(13, LOW);
    for (int i = 0; i < 2; i++) {
      host.set(Y1 + i, analogRead(A0 + i));
      host.set(Y1_SETPOINT + i, analogRead(A2 + i));
      host.set(U1_APPLIED + i, duties[i]);
    }
    host.send();
  }
  for (int i = 0; i < 2; i++) {
    duties[i] = constrain(host.output(U1 + i), 0, 255) + 0.5;
    analogWrite(9 + i, duties[i]);
  }
}
