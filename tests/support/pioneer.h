/* What a Pioneer sends, with checksums worked out apart from the backend's. */
#pragma once

#include "tests/support/bytes.h"

void put_pioneer_packet(Bytes *out, const uint8_t *body, size_t size);

/* The answer to the last sync packet. */
void put_pioneer_name(Bytes *out, const char *model);

/* In the robot's own units. It faces along +y with its left wheel at 100 and its right at 300, and
 * sonar 2 hears something at 1,500. */
void put_pioneer_status(Bytes *out, uint16_t x, bool motors_on);
