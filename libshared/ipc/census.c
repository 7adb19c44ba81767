#include "libshared/ipc/census.h"

#include "libshared/base/text.h"

#include <dirent.h>
#include <string.h>

RingId ring_of_title(const char *title)
{
    const size_t length = strcspn(title, "@");
    RingId id = 0;
    while (id < RING_COUNT &&
           (strlen(RINGS[id].name) != length || strncmp(title, RINGS[id].name, length) != 0)) {
        id++;
    }
    return id;
}

static CensusEntry *place_for(Census *census, RingName name)
{
    if (census->count < MAX_RINGS) {
        return &census->entries[census->count++];
    }
    for (CensusEntry *entry = census->entries;
         channel_has_writer(name) && entry < census->entries + MAX_RINGS; entry++) {
        if (strchr(entry->title, '@') && !ring_has_writer(entry->reader.spec.path)) {
            reader_close(&entry->reader);
            return entry;
        }
    }
    return NULL;
}

static void enrol(Census *census, const char *title)
{
    for (size_t i = 0; i < census->count; i++) {
        if (text_equal(census->entries[i].title, title)) {
            reader_mend(&census->entries[i].reader);
            return;
        }
    }
    const char *at = strchr(title, '@');
    const RingName name = {census->instance, ring_of_title(title), at ? at + 1 : NULL};
    CensusEntry *entry =
        name.id < RING_COUNT && strlen(title) < sizeof(RingTitle) ? place_for(census, name) : NULL;
    if (entry) {
        TEXT_SET(entry->title, "%s", title);
        entry->id = name.id;
        reader_open(&entry->reader, name);
        /* Less than all of it, since the oldest slots are about to be overwritten. */
        reader_rewind(&entry->reader, RINGS[name.id].slots * 3 / 4);
    }
}

void census_refresh(Census *census)
{
    DIR *folder = opendir(instance_path(census->instance, "").text);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        enrol(census, entry->d_name);
    }
    closedir(folder);
}
