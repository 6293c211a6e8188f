// A soft sensor. Two cheap sensors are read ten times a second. A slow analyser on A2 takes a second to tell
// the true level, and the host learns from that. The estimate is shown on the PWM pin 9.
#include <Elmrt.h>

enum { S1, S2, TRUE_LEVEL, LEVEL };
ELMRT_CHANNELS(channels) = {
  ELMRT_INPUT_INT16("s1", 1, 0),
  ELMRT_INPUT_INT16("s2", 1, 0),
  ELMRT_REFERENCE("level"),
  ELMRT_OUTPUT("level", 0),
};
const uint32_t PERIOD_US = 100000, TIMEOUT_US = 300000, ANALYSIS_SAMPLES = 10;
const int FREEZE_PIN = 2;  // switch it to ground while the analyser is serviced

Elmrt<ELMRT_COUNT(channels)> host(Serial, channels, PERIOD_US, TIMEOUT_US);
uint32_t analysed;  // the sample that the analyser is working on

void setup() {
  Serial.begin(115200);
  pinMode(FREEZE_PIN, INPUT_PULLUP);
}

void loop() {
  host.update();
  if (host.due()) {
    host.set(S1, analogRead(A0));
    host.set(S2, analogRead(A1));
    if (host.sampleNumber() - analysed >= ANALYSIS_SAMPLES) {
      host.setReference(TRUE_LEVEL, analogRead(A2) / 4.0, analysed);
      analysed = host.sampleNumber();
    }
    host.freeze(digitalRead(FREEZE_PIN) == LOW);
    host.send();
  }
  analogWrite(9, constrain(host.output(LEVEL), 0, 255));
}
