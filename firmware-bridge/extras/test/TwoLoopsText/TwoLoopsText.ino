// The TwoLoops sketch in text frames, with no library.
const unsigned long PERIOD_MS = 100, TIMEOUT_MS = 300;
const int LIMIT_EXCEEDED = 128;
unsigned long sampledAt, answeredAt;
int duties[2];
long status;
char line[200];
size_t length;

void setup() {
  Serial.begin(115200);
  Serial.println();
  pinMode(13, OUTPUT);
}

void takeReply() {
  for (char *pair = strtok(line, ","); pair; pair = strtok(nullptr, ",")) {
    if (strncmp(pair, "u1:", 3) == 0 || strncmp(pair, "u2:", 3) == 0) {
      float u = atof(pair + 3);
      duties[pair[1] - '1'] = constrain(u, 0, 255) + 0.5;
      answeredAt = millis();
    } else if (strncmp(pair, "status:", 7) == 0) {
      status = atol(pair + 7);
    }
  }
}

void loop() {
  if (millis() - sampledAt >= PERIOD_MS) {
    sampledAt += PERIOD_MS;
    digitalWrite(13, (status & LIMIT_EXCEEDED) != 0);
    digitalWrite(13, LOW);
    char frame[112];
    snprintf(frame, sizeof frame, "y1:%d,y2:%d,y1_setpoint:%d,y2_setpoint:%d,u1_applied:%d,u2_applied:%d",
             analogRead(A0), analogRead(A1), analogRead(A2), analogRead(A3), duties[0], duties[1]);
    Serial.println(frame);
  }
  while (Serial.available()) {
    char c = Serial.read();
    if (c == '\n') {
      line[length] = '\0';
      length = 0;
      takeReply();
    } else if (length < sizeof line - 1) {
      line[length++] = c;
    }
  }
  for (int i = 0; i < 2; i++) {
    if (millis() - answeredAt > TIMEOUT_MS) duties[i] = 0;
    analogWrite(9 + i, duties[i]);
  }
}
