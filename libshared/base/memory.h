#pragma once

#include <stdlib.h>

/* realloc, for observers and tools: the control path allocates nothing. Never returns NULL. */
static inline void *memory_resize(void *memory, size_t size)
{
    memory = realloc(memory, size ? size : 1);
    if (!memory) {
        abort();
    }
    return memory;
}
