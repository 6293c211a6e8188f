/*
 * An Arduino Uno in simavr, whose time moves only when told. The argument is the firmware's ELF file. Commands come
 * one a line on standard input:
 *
 *   analog PIN MILLIVOLTS     sets A0 to A5
 *   digital PIN LEVEL         drives pin 2 to 7
 *   send HEX                  queues bytes for the serial port
 *   reset                     presses the reset button
 *   run MICROSECONDS          runs, then prints "= HEX DUTY DUTY CYCLES": the serial output after an x, the PWM duties
 *                             of pins 9 and 10 from 0 to 255, and the cycles for which pin 13 has been high so far
 */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <simavr/avr_adc.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { CYCLES_PER_MICROSECOND = 16, SUPPLY_MILLIVOLTS = 5000, QUEUE_BYTES = 1 << 16 };
enum { PORTB_AT = 0x25, TCCR1A_AT = 0x80, OCR1AL_AT = 0x88, PIN_9_IN_PORTB = 0x02, PWM_ON_PIN_9 = 0x80 };

static avr_t *avr;
static uint8_t queue[QUEUE_BYTES];
static size_t queued, taken;
static bool uart_has_room;
static avr_cycle_count_t rose_at, high_cycles;

static avr_irq_t *uart(int which) {
    return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), which);
}

static void feed_uart(void) {
    while (uart_has_room && taken < queued) {
        avr_raise_irq(uart(UART_IRQ_INPUT), queue[taken++ % QUEUE_BYTES]);
    }
}

static void on_uart(avr_irq_t *irq, uint32_t value, void *unused) {
    (void)unused;
    if (irq == uart(UART_IRQ_OUTPUT)) {
        printf("%02x", (unsigned)value);
    } else if (irq == uart(UART_IRQ_OUT_XON) || value != 0) {
        uart_has_room = irq == uart(UART_IRQ_OUT_XON);
        feed_uart();
    }
}

static void on_pin_13(avr_irq_t *irq, uint32_t level, void *unused) {
    (void)unused;
    if (level) {
        rose_at = avr->cycle;
    } else if (irq->value) {
        high_cycles += avr->cycle - rose_at;
    }
}

/* By default the UART copies its output to the console and sleeps while it is polled. */
static void quieten_uart(void) {
    uint32_t flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
}

static void power_up(const char *elf) {
    static elf_firmware_t firmware;
    if (elf_read_firmware(elf, &firmware) != 0) {
        exit(1);
    }
    firmware.frequency = CYCLES_PER_MICROSECOND * 1000000;
    firmware.vcc = firmware.avcc = firmware.aref = SUPPLY_MILLIVOLTS;
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    quieten_uart();
    avr_irq_register_notify(uart(UART_IRQ_OUTPUT), on_uart, NULL);
    avr_irq_register_notify(uart(UART_IRQ_OUT_XON), on_uart, NULL);
    avr_irq_register_notify(uart(UART_IRQ_OUT_XOFF), on_uart, NULL);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('B'), 5), on_pin_13, NULL);
}

static int duty_of(int pin) {
    int channel = pin - 9; /* A or B of timer 1 */
    if (avr->data[TCCR1A_AT] & (PWM_ON_PIN_9 >> 2 * channel)) {
        return avr->data[OCR1AL_AT + 2 * channel];
    }
    return avr->data[PORTB_AT] & (PIN_9_IN_PORTB << channel) ? 255 : 0;
}

static void run(avr_cycle_count_t microseconds) {
    printf("= x");
    feed_uart();
    for (avr_cycle_count_t end = avr->cycle + microseconds * CYCLES_PER_MICROSECOND; avr->cycle < end;) {
        int state = avr_run(avr);
        if (state == cpu_Crashed || state == cpu_Done) {
            exit(1);
        }
    }
    printf(" %d %d %" PRIu64 "\n", duty_of(9), duty_of(10), high_cycles);
    fflush(stdout);
}

int main(int argc, char **argv) {
    static char line[2 * QUEUE_BYTES];
    if (argc != 2) {
        return 2;
    }
    power_up(argv[1]);
    while (fgets(line, sizeof line, stdin)) {
        int pin;
        unsigned value;
        if (sscanf(line, "analog %d %u", &pin, &value) == 2) {
            avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0 + pin), value);
        } else if (sscanf(line, "digital %d %u", &pin, &value) == 2) {
            /* An outside level, which wins over the pull-up. */
            avr_ioport_external_t outside = {.name = 'D', .mask = 1u << pin & 0xFFu, .value = value << pin & 0xFFu};
            avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &outside);
            avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), pin), value);
        } else if (sscanf(line, "run %u", &value) == 1) {
            run(value);
        } else if (strncmp(line, "send ", 5) == 0) {
            for (const char *hex = line + 5; sscanf(hex, "%2x", &value) == 1; hex += 2) {
                queue[queued++ % QUEUE_BYTES] = (uint8_t)value;
            }
        } else if (strcmp(line, "reset\n") == 0) {
            taken = queued;
            avr_reset(avr);
            quieten_uart();
        } else {
            return 2;
        }
    }
    return 0;
}
