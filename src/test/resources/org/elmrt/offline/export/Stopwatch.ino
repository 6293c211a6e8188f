// Reads a row of floats, steps model.h on it with pin 13 high, and sends the estimate back. It first sends the size of
// the state, and with each estimate the most stack that a step has used.
#include "model.h"

static const uint8_t PAINT = 0xA5;
extern uint8_t __heap_start;
static model_t state;

static void send(float value) { Serial.write(reinterpret_cast<uint8_t *>(&value), sizeof value); }

static __attribute__((noinline)) float step(const float *row) {
  float estimate;
  model_predict(&state, row, &estimate);
  model_learn(&state, row + MODEL_INPUTS);
  return estimate;
}

void setup() {
  Serial.begin(115200);
  pinMode(13, OUTPUT);
  model_init(&state);
  send(sizeof state);
}

void loop() {
  float row[MODEL_INPUTS + 1];
  if (Serial.available() < static_cast<int>(sizeof row)) return;
  Serial.readBytes(reinterpret_cast<char *>(row), sizeof row);

  noInterrupts();
  uint8_t *const top = reinterpret_cast<uint8_t *>(SP);
  for (volatile uint8_t *next = &__heap_start; next < top; next++) *next = PAINT;
  PORTB |= 32;
  const float estimate = step(row);
  PORTB &= ~32;
  const volatile uint8_t *deepest = &__heap_start;
  while (*deepest == PAINT) deepest++;
  interrupts();

  send(estimate);
  send(top - deepest);
}
