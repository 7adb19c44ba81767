/* Logging that cannot block: to the journal, with fields, under systemd; else to standard error. */
#pragma once

#include <stdint.h>
#include <syslog.h>

void log_start(const char *instance, const char *service);

/* `priority` is LOG_ERR, LOG_WARNING or LOG_INFO. */
[[gnu::format(printf, 2, 3)]] void log_say(int priority, const char *format, ...);

/* Lines dropped so far because their reader had stalled. */
uint32_t log_dropped(void);

void log_finish(void);
