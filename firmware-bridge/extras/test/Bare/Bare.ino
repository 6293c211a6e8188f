// The baseline of the size budget: Serial and nothing else.
void setup() {
  Serial.begin(115200);
}

void loop() {
  Serial.write(Serial.read());
}
