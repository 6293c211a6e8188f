/* Starts a program on QEMU's mps2-an386 board, with the C library's input and output going through semihosting. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define CPACR REGISTER(0xE000ED88)
#define TIMER_CONTROL REGISTER(0x40000000)
#define TIMER_VALUE REGISTER(0x40000004)
#define TIMER_RELOAD REGISTER(0x40000008)

/* With -icount shift=0 an instruction takes a nanosecond, and the timer counts down at 25 MHz. */
#define INSTRUCTIONS_PER_TICK 40u

void _start(void);

static void reset(void) {
    CPACR |= 0xFu << 20; /* switches the FPU on */
    __asm__ volatile("dsb\n isb");
    TIMER_RELOAD = TIMER_VALUE = UINT32_MAX;
    TIMER_CONTROL = 1;
    _start();
}

static void fault(void) {
    puts("the processor took a fault");
    exit(70);
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t stack;
    void (*handlers[3])(void);
} vectors = {0x20400000, {reset, fault, fault}};

__attribute__((constructor)) static void open_input(void) {
    if (!freopen(INPUT, "r", stdin)) {
        exit(66);
    }
}

unsigned long m4_instructions(void) {
    return (UINT32_MAX - TIMER_VALUE) * INSTRUCTIONS_PER_TICK;
}
