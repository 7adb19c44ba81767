#include "services/console/page.h"

#include "libshared/base/array.h"
#include "libshared/base/text.h"

#define HTML "text/html; charset=utf-8"
#define CSS "text/css; charset=utf-8"
#define SCRIPT "text/javascript; charset=utf-8"
#define BYTES (const char *)(const unsigned char[])

// clang-format off
static const PageFile FILES[] = {
    {"/", HTML, BYTES{
        #embed "page/index.html" suffix(, 0)
    }},
    {"/style.css", CSS, BYTES{
        #embed "page/style.css" suffix(, 0)
    }},
    {"/app.js", SCRIPT, BYTES{
        #embed "page/app.js" suffix(, 0)
    }},
    {"/dom.js", SCRIPT, BYTES{
        #embed "page/dom.js" suffix(, 0)
    }},
    {"/field.js", SCRIPT, BYTES{
        #embed "page/field.js" suffix(, 0)
    }},
    {"/frames.js", SCRIPT, BYTES{
        #embed "page/frames.js" suffix(, 0)
    }},
    {"/layers.js", SCRIPT, BYTES{
        #embed "page/layers.js" suffix(, 0)
    }},
    {"/panels.js", SCRIPT, BYTES{
        #embed "page/panels.js" suffix(, 0)
    }},
    {"/plots.js", SCRIPT, BYTES{
        #embed "page/plots.js" suffix(, 0)
    }},
    {"/senses.js", SCRIPT, BYTES{
        #embed "page/senses.js" suffix(, 0)
    }},
    {"/tuning.js", SCRIPT, BYTES{
        #embed "page/tuning.js" suffix(, 0)
    }},
};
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
