/* Each input is tried as a map or scenario for `dugout plan`, whose first journey is then searched,
 * and as onboard.map. What follows a zero byte is the file "a.map" beside it. */
#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "libshared/schema/schema.h"
#include "services/cli/plan/atlas.h"
#include "services/cli/plan/premises.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/program.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define GRID "type octile\nheight 3\nwidth 5\nmap\n..@..\n.GT.@\nS...W\n"
#define ROOM                                                                                       \
    "2D-Map\nNumLines: 3\nCairn: RobotHome 600 500 90 \"\" ICON \"Home\"\n"                        \
    "Cairn: ForbiddenArea 0 0 10 \"\" ICON \"\" 1700 100 1900 300\n"
#define WALLS "LINES\n0 0 3000 0\n3000 0 3000 2000\n0 2000 0 0\nDATA\n1500 1900\n1510 1900\n"

static void try_atlas(const char *path)
{
    Atlas atlas;
    Error error = {0};
    if (atlas_open(&atlas, path, 0.5f, &error)) {
        if (atlas.journey_count == 0) {
            atlas_draw_journeys(&atlas, 1, &(Random){1});
        }
        const Journey *journey = atlas.journeys;
        assert(journey->optimal >= 0 && isfinite((float)journey->optimal));
        assert(atlas_shortest(&atlas, journey) >= 0 && !text_find_bad_byte(journey->name));
    } else {
        assert(strstr(error.text, "/input"));
    }
    atlas_close(&atlas);
}

static void try_premises(const char *path, bool anywhere)
{
    static MapFrame map;
    Itinerary itinerary = {0};
    Params params = params_defaults();
    TEXT_SET(params.onboard.map, "%s", path);
    map.walls_count = 0;
    if (premises_read(&params, anywhere, &itinerary, &map, &(Error){0})) {
        assert(!record_flaw(TYPE_OF(Itinerary), &itinerary) &&
               !record_flaw(TYPE_OF(MapFrame), &map));
        assert(itinerary.goals_count > 0 && map.walls_count > 0);
        assert(box_distance(box_between(itinerary.low, itinerary.high), itinerary.home) < 0);
    }
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    char *text = memcpy(calloc(size + 2, 1), bytes, size);
    Line path;
    TEXT_SET(path, "%s/a.map", scratch_folder());
    write_file(path, text + strlen(text) + 1);
    TEXT_SET(path, "%s/input", scratch_folder());
    write_file(path, text);
    free(text);
    try_atlas(path);
    try_premises(path, size % 4 == 0);
}

void fuzz_seeds(Take *take)
{
#define TAKE(text) take((const uint8_t *)(text), sizeof(text) - 1)
    TAKE(GRID);
    TAKE("version 1\n0\ta.map\t5\t3\t0\t0\t4\t0\t7.4\n1 maps/a.map 5 3 1 1 0 2 1.4\n\0" GRID);
    TAKE(ROOM WALLS);
    TAKE(ROOM "Cairn: Goal 2400 1500 0 \"\" ICON \"Far side\"\n"
              "Cairn: ForbiddenLine 0 0 0 \"\" ICON \"\" 1000 0 1000 600\n" WALLS);
}
