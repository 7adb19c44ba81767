/* The page's files, built into the program. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *url;
    const char *type;
    const char *text;
} PageFile;

/* NULL if there is none at this URL. */
const PageFile *page_find(const char *url);
