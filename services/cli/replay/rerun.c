#include "services/cli/replay/rerun.h"

#include "libshared/base/memory.h"
#include "libshared/base/text.h"
#include "libshared/schema/json.h"
#include "services/cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

constexpr int MOST_VALUES_SHOWN = 6;

typedef struct {
    RingTitle title;
    RingId ring;
    StageState state;
    /* The step that would follow on; 0 while the state is unknown. */
    uint64_t next_step;
    uint64_t same, different, unchecked;
    AnyFrame first_recorded, first_rerun;
    /* Why the first unchecked frame could not be checked. */
    Error hindrance;
} StageTally;

typedef struct {
    Recording *recording;
    Rerun rerun;
    StageTally **stages;
    size_t count;
} Audit;

static StageRerun *rerun_of(RingId ring)
{
    return ring == RING_WORLD    ? rerun_world
           : ring == RING_INTENT ? rerun_strategy
           : ring == RING_PLAN   ? rerun_planner
                                 : NULL;
}

static StageTally *stage_named(Audit *audit, const char *title)
{
    for (size_t i = 0; i < audit->count; i++) {
        if (text_equal(audit->stages[i]->title, title)) {
            return audit->stages[i];
        }
    }
    StageTally *stage = memory_zeroed(1, sizeof *stage);
    TEXT_SET(stage->title, "%s", title);
    stage->ring = ring_of_title(title);
    audit->stages = memory_resize(audit->stages, ++audit->count * sizeof(StageTally *));
    return audit->stages[audit->count - 1] = stage;
}

static void check_frame(Audit *audit, StageTally *stage, const Stamp *stamp)
{
    const size_t size = RINGS[stage->ring].type()->size;
    AnyFrame recorded;
    AnyFrame rerun;
    memcpy(&recorded, stamp, size);
    Error error = {
        "its process was running before this part of the recording, so its state is unknown"};
    if ((stamp->step != 1 && stamp->step != stage->next_step) ||
        !rerun_of(stage->ring)(&audit->rerun, &stage->state, stage->title, &recorded, &rerun,
                               &error)) {
        /* What an earlier run left in the ring is no part of this one. */
        if (stamp->now_ns >= audit->recording->start_ns && stage->unchecked++ == 0) {
            stage->hindrance = error;
        }
        stage->next_step = 0;
        return;
    }
    stage->next_step = stamp->step + 1;
    /* These two are the ring's and the service's, not the step's. */
    rerun.stamp.seq = stamp->seq;
    rerun.stamp.step = stamp->step;
    if (memcmp(&recorded, &rerun, size) == 0) {
        stage->same++;
    } else if (stage->different++ == 0) {
        memcpy(&stage->first_recorded, &recorded, size);
        memcpy(&stage->first_rerun, &rerun, size);
    }
}

static void check_chunk(Audit *audit, const Chunk *chunk)
{
    for (const Reel *reel = chunk->reels; reel < chunk->reels + chunk->count; reel++) {
        const RingId ring = ring_of_title(reel->header.title);
        const bool checked =
            rerun_of(ring) && (ring != RING_INTENT || strchr(reel->header.title, '@'));
        for (uint32_t i = reel->header.carried; checked && i < reel->header.count; i++) {
            check_frame(audit, stage_named(audit, reel->header.title), reel_frame(reel, i));
        }
    }
}

static cJSON *describe_difference(const Recording *recording, const StageTally *stage)
{
    const Stamp *stamp = &stage->first_recorded.stamp;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "seq", (double)stamp->seq);
    cJSON_AddNumberToObject(json, "time_s", (double)(stamp->now_ns - recording->start_ns) / SECOND);
    cJSON *values = cJSON_AddArrayToObject(json, "values");
    Layout layout;
    Error error;
    layout_of_ring(recording->current, RINGS[stage->ring].name, &layout, &error);
    for (size_t i = 0; i < layout.count && cJSON_GetArraySize(values) < MOST_VALUES_SHOWN; i++) {
        LeafText recorded;
        LeafText rerun;
        leaf_format(&layout.leaves[i], &stage->first_recorded, recorded);
        leaf_format(&layout.leaves[i], &stage->first_rerun, rerun);
        if (!text_equal(recorded, rerun)) {
            cJSON *value = cJSON_CreateObject();
            cJSON_AddStringToObject(value, "path", layout.leaves[i].path);
            cJSON_AddStringToObject(value, "recorded", recorded);
            cJSON_AddStringToObject(value, "rerun", rerun);
            cJSON_AddItemToArray(values, value);
        }
    }
    layout_free(&layout);
    return json;
}

static void print_stage(const StageTally *stage, const cJSON *difference)
{
    printf("%-24s %" PRIu64 " frames the same, %" PRIu64 " different\n", stage->title, stage->same,
           stage->different);
    if (stage->unchecked) {
        printf("  %" PRIu64 " could not be checked: %s\n", stage->unchecked, stage->hindrance.text);
    }
    if (!difference) {
        return;
    }
    printf("  first at %.3f s, frame %" PRIu64 ":\n",
           cJSON_GetObjectItem(difference, "time_s")->valuedouble, stage->first_recorded.stamp.seq);
    for (const cJSON *value = cJSON_GetObjectItem(difference, "values")->child; value;
         value = value->next) {
        const cJSON *path = value->child;
        printf("    %s was %s, and is now %s\n", path->valuestring, path->next->valuestring,
               path->next->next->valuestring);
    }
}

static bool report_and_free(Audit *audit, bool json)
{
    cJSON *report = cJSON_CreateObject();
    cJSON *stages = cJSON_AddObjectToObject(report, "stages");
    uint64_t same = 0;
    uint64_t other = 0;
    for (size_t i = 0; i < audit->count; i++) {
        StageTally *stage = audit->stages[i];
        cJSON *difference = stage->different ? describe_difference(audit->recording, stage) : NULL;
        cJSON *entry = cJSON_AddObjectToObject(stages, stage->title);
        cJSON_AddNumberToObject(entry, "same", (double)stage->same);
        cJSON_AddNumberToObject(entry, "different", (double)stage->different);
        cJSON_AddNumberToObject(entry, "unchecked", (double)stage->unchecked);
        cJSON_AddItemToObject(entry, "first_difference",
                              difference ? difference : cJSON_CreateNull());
        if (!json && stage->same + stage->different + stage->unchecked > 0) {
            print_stage(stage, difference);
        }
        same += stage->same;
        other += stage->different + stage->unchecked;
        if (stage->ring == RING_INTENT) {
            guest_end(&stage->state.strategy.guest);
        }
        free(stage);
    }
    free(audit->stages);
    const bool identical = same > 0 && other == 0;
    cJSON_AddBoolToObject(report, "identical", identical);
    if (json) {
        json_print_line(report);
    } else {
        cJSON_Delete(report);
    }
    return identical;
}

bool rerun_recording(Recording *recording, const Changes *changes, bool json)
{
    static Chunk chunks[2];
    History history = {0};
    Audit audit = {recording, {&history, changes}};
    ProgressLine progress = {"Running the stages"};
    recording->only = RINGS_OF_STAGES;
    /* The recorder empties one ring after another, so an input can be a chunk later than its
     * output. */
    for (size_t index = 0; index <= recording->chunk_count; index++) {
        if (index < recording->chunk_count) {
            recording_load(recording, index, &chunks[index % 2]);
            history_add(&history, &chunks[index % 2]);
        }
        if (index > 0) {
            check_chunk(&audit, &chunks[(index - 1) % 2]);
        }
        progress_show(&progress, (double)index / (double)recording->chunk_count);
    }
    progress_end(&progress);
    chunk_free(&chunks[0]);
    chunk_free(&chunks[1]);
    history_free(&history);
    return report_and_free(&audit, json);
}
