/* For observers and tools: the control path allocates nothing. With no memory left, these say so
 * and end the process. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

static inline void *memory_or_quit(void *memory)
{
    if (!memory) {
        fputs("dugout: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static inline void *memory_resize(void *memory, size_t size)
{
    return memory_or_quit(realloc(memory, size ? size : 1));
}

/* Pages that are never touched cost nothing. */
static inline void *memory_zeroed(size_t count, size_t size)
{
    return memory_or_quit(calloc(count ? count : 1, size));
}
