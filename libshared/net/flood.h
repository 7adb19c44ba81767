/* What keeps a flood of packets from taking the core. The stages share one, and if together they
 * ever filled it the kernel would hold them all back, radio too, for 50 ms in each second. */
#pragma once

#include "libshared/base/time.h"

/* Packets a second from one camera or robot: five times what the fastest send. */
constexpr int MOST_PACKET_RATE = 500;

/* Zero is a fresh start, for both. */
typedef struct {
    Nanos paid_until_ns;
} Quota;

typedef struct {
    Nanos paid_until_ns, cpu_ns;
} Effort;

/* Whether a packet is within MOST_PACKET_RATE. A tenth of a second's worth may come at once. */
bool quota_admit(Quota *quota, Nanos arrival);

/* For the end of a receiving loop: sleeps if the thread has been using over a third of a core.
 * What the socket cannot hold meanwhile, the kernel drops. */
void effort_rest(Effort *effort);
