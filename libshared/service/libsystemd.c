#include "libshared/service/libsystemd.h"

#include "libshared/service/service.h"

#include <dlfcn.h>

#define SD_JOURNAL_SUPPRESS_LOCATION
#include <systemd/sd-daemon.h>
#include <systemd/sd-journal.h>

/* The cast has the compiler check our pointer against the library's own declaration. */
#define FUNCTION(library, name) (__extension__(typeof(name) *) dlsym(library, #name))

Libsystemd libsystemd_load(void)
{
    void *library = dlopen("libsystemd.so.0", RTLD_NOW);
    if (!library) {
        quit(EXIT_FOR_GOOD, "%s", dlerror());
    }
    return (Libsystemd){FUNCTION(library, sd_notify), FUNCTION(library, sd_watchdog_enabled),
                        FUNCTION(library, sd_journal_send)};
}
