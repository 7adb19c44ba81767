#include "libshared/service/log.h"

#include "libshared/base/text.h"
#include "libshared/ipc/instance.h"
#include "libshared/service/courier.h"
#include "libshared/service/libsystemd.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
    Courier courier;
    Libsystemd systemd;
    Name instance;
    Line service;
} logger;

static void to_journal(const Message *message)
{
    logger.systemd.journal_send("MESSAGE=%s", message->text, "PRIORITY=%d", message->priority,
                                "SYSLOG_IDENTIFIER=dugout-%s", logger.service, "DUGOUT_SERVICE=%s",
                                logger.service, "DUGOUT_INSTANCE=%s", logger.instance, NULL);
}

static void to_standard_error(const Message *message)
{
    Line prefix;
    TEXT_SET(prefix, "%s%s: ", strstr(logger.instance, OPPONENT_SUFFIX) ? "opponent's " : "",
             logger.service);
    courier_write_line(STDERR_FILENO, prefix, message);
}

/* The variable is inherited by shells that have a terminal, so it names the stream that it means.
 */
static bool standard_error_is_journal(void)
{
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat file;
    if (!stream || fstat(STDERR_FILENO, &file) != 0) {
        return false;
    }
    char ours[64];
    TEXT_SET(ours, "%ju:%ju", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino);
    return text_equal(stream, ours);
}

void log_start(const char *instance, const char *service)
{
    TEXT_SET(logger.instance, "%s", instance);
    TEXT_SET(logger.service, "%s", service);
    if (standard_error_is_journal()) {
        logger.systemd = libsystemd_load();
        courier_start(&logger.courier, to_journal);
    } else {
        courier_start(&logger.courier, to_standard_error);
    }
}

void log_say(int priority, const char *format, ...)
{
    Message message = {.priority = priority};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    courier_send(&logger.courier, &message);
}

uint32_t log_dropped(void)
{
    return logger.courier.dropped;
}

void log_finish(void)
{
    courier_finish(&logger.courier);
}
