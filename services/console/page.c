#include "services/console/page.h"

#include "libshared/base/array.h"
#include "libshared/base/text.h"

// clang-format off
#define PAGE_FILES(FILE)                                                                           \
    FILE(index,  "/",          "index.html", "text/html")                                          \
    FILE(style,  "/style.css", "style.css",  "text/css")                                           \
    FILE(app,    "/app.js",    "app.js",     "text/javascript")                                    \
    FILE(dom,    "/dom.js",    "dom.js",     "text/javascript")                                    \
    FILE(field,  "/field.js",  "field.js",   "text/javascript")                                    \
    FILE(frames, "/frames.js", "frames.js",  "text/javascript")                                    \
    FILE(layers, "/layers.js", "layers.js",  "text/javascript")                                    \
    FILE(panels, "/panels.js", "panels.js",  "text/javascript")                                    \
    FILE(plots,  "/plots.js",  "plots.js",   "text/javascript")                                    \
    FILE(senses, "/senses.js", "senses.js",  "text/javascript")                                    \
    FILE(tuning, "/tuning.js", "tuning.js",  "text/javascript")

#define EMBED(name, url, file, type)                                                               \
    __asm__(".pushsection .rodata\npage_" #name ": .incbin \"" PAGE_DIR "/" file "\"\n"            \
            ".byte 0\n.popsection");                                                               \
    extern const char page_##name[] __attribute__((visibility("hidden")));
#define ROW(name, url, file, type) {url, type "; charset=utf-8", page_##name},

PAGE_FILES(EMBED)
static const PageFile FILES[] = {PAGE_FILES(ROW)};
// clang-format on

const PageFile *page_find(const char *url)
{
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        if (text_equal(FILES[i].url, url)) {
            return &FILES[i];
        }
    }
    return NULL;
}
