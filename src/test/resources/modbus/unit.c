/*
 * Unit 1 on libmodbus. Input 0 is a heater's temperature in hundredths, which holding 10 drives one step per reading.
 * Input 7 is that of a second zone beside it, which coil 7 heats.
 */
#include <errno.h>
#include <modbus/modbus.h>
#include <stdio.h>

int main(int argc, char **argv) {
    modbus_t *bus = argc == 2 ? modbus_new_rtu(argv[1], 115200, 'N', 8, 1) : NULL;
    modbus_mapping_t *map = modbus_mapping_new(16, 16, 32, 16);
    const uint16_t inputs[] = {2000, 0xff85, 0x4148, 0x0000, 0x0001, 0xf000};
    double temperature = 20, second = 20;
    if (bus == NULL || modbus_set_slave(bus, 1) != 0 || modbus_connect(bus) != 0) return 1;
    for (int i = 0; i < 6; i++) map->tab_input_registers[i] = inputs[i];
    map->tab_input_bits[9] = 1;
    puts("ready");
    for (uint8_t request[MODBUS_RTU_MAX_ADU_LENGTH]; fflush(stdout) == 0;) {
        int length = modbus_receive(bus, request);
        if (length < 0 && errno < MODBUS_ENOBASE && errno != ETIMEDOUT) break;
        if (length <= 0) continue;
        if (request[1] == 4 && request[3] == 0) {
            temperature += 0.2 * (20 + 0.006 * map->tab_registers[10] - temperature);
            second += 0.05 * (20 + 0.3 * (temperature - 20) + 30 * map->tab_bits[7] - second);
            map->tab_input_registers[0] = (uint16_t)(100 * temperature + 0.5);
            map->tab_input_registers[7] = (uint16_t)(100 * second + 0.5);
        }
        modbus_reply(bus, request, length, map);
        if (request[1] == 5 || request[1] == 6) {
            printf("%d %d %d %d\n", map->tab_input_registers[0], map->tab_registers[10], map->tab_input_registers[7],
                   100 * map->tab_bits[7]);
        }
    }
    return 0;
}
