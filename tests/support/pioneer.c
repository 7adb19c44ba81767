#include "tests/support/pioneer.h"

#include <string.h>

void put_pioneer_packet(Bytes *out, const uint8_t *body, size_t size)
{
    uint16_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum = (uint16_t)(i % 2          ? sum + body[i]
                         : i + 1 < size ? sum + 256 * body[i]
                                        : sum ^ body[i]);
    }
    uint8_t *at = out->bytes + out->size;
    at[0] = 0xfa;
    at[1] = 0xfb;
    at[2] = (uint8_t)(size + 2);
    memcpy(at + 3, body, size);
    at[size + 3] = (uint8_t)(sum / 256);
    at[size + 4] = (uint8_t)sum;
    out->size += size + 5;
}

void put_pioneer_name(Bytes *out, const char *model)
{
    uint8_t body[64] = "\2Rob\0Pioneer";
    memcpy(body + 13, model, strlen(model) + 1);
    put_pioneer_packet(out, body, 14 + strlen(model));
}

void put_pioneer_status(Bytes *out, uint16_t x, bool motors_on)
{
    const uint8_t body[] = {
        0x33, (uint8_t)x, (uint8_t)(x >> 8), 0, 0, 0, 4, 100,  0, 44, 1, 127, 0, 0,
        0,    0,          motors_on,         0, 0, 1, 2, 0xdc, 5, 0,  0};
    put_pioneer_packet(out, body, sizeof body);
}
