/* The reference pages of docs/, written from the declarations in schemas/. */
#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "libshared/ipc/channel.h"
#include "services/cli/commands.h"
#include "services/telemetry/topics.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int MAX_TYPES = 128;

static void print_params(void)
{
    puts("# Parameters\n\nWritten by `dugout reference params`. [config.md](config.md) says how to "
         "set them.");
    const Type *groups = TYPE_OF(Params);
    for (const Member *group = groups->members; group < groups->members + groups->count; group++) {
        printf("\n## %s\n\n| key | default | values | meaning |\n| --- | --- | --- | --- |\n",
               group->name);
        const Type *type = group->type();
        for (const Member *member = type->members; member < type->members + type->count; member++) {
            Line values;
            param_describe(member, values, sizeof values);
            printf("| `%s.%s` | %s | %s | %s |\n", group->name, member->name, member->initial,
                   values, member->doc);
        }
    }
}

typedef struct {
    const Type *types[MAX_TYPES];
    size_t count;
} TypeList;

static void note_type(TypeList *list, const Type *type)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->types[i] == type) {
            return;
        }
    }
    if (type->kind == KIND_RECORD && type != TYPE_OF(Params) && list->count < MAX_TYPES) {
        list->types[list->count++] = type;
    }
}

static void print_member(const Member *member)
{
    const Type *type = member->type();
    const char *const shapes[] = {"", "list of ", "by id: "};
    printf("| `%s` | %s", member->name, shapes[member->shape]);
    if (type->kind == KIND_ENUM) {
        for (size_t i = 0; i < type->count; i++) {
            printf("%s`%s`", i ? ", " : "", type->labels[i]);
        }
    } else {
        fputs(type->name, stdout);
    }
    printf(" | %s | %s |\n", member->unit, member->doc);
}

static void print_frames(void)
{
    puts("# Rings and frames\n\nWritten by `dugout reference frames`. In JSON a Vec2 is `[x, y]`, "
         "and a member kept by id is a list\nof those present, each with its `id`.\n\n"
         "| ring | frame | holds |\n| --- | --- | --- |");
    TypeList list = {0};
    for (RingId id = 0; id < RING_COUNT; id++) {
        printf("| `%s` | %s | %s |\n", RINGS[id].name, RINGS[id].type()->name, RINGS[id].doc);
        note_type(&list, RINGS[id].type());
    }
    for (size_t i = 0; i < list.count; i++) {
        const Type *type = list.types[i];
        printf("\n## %s\n\n| member | type | unit | meaning |\n| --- | --- | --- | --- |\n",
               type->name);
        for (const Member *member = type->members; member < type->members + type->count; member++) {
            note_type(&list, member->type());
            if (*member->doc) {
                print_member(member);
            }
        }
    }
}

static void print_addresses(const char *address, const Member *member)
{
    const Type *type = member->type();
    Line path;
    TEXT_SET(path, "%s%s", address, (const char *const[]){"", "/N", "/ID"}[member->shape]);
    if (member->shape != SHAPE_ONE) {
        printf("| `%s/%s |\n", address,
               member->shape == SHAPE_LIST ? "count` | i | | How many there are"
                                           : "ids` | i... | | The ids that are present");
    }
    if (type->kind != KIND_RECORD) {
        printf("| `%s` | %s | %s | %s |\n", path, osc_type_tags(type->kind), member->unit,
               member->doc);
        return;
    }
    for (const Member *inner = type->members; inner < type->members + type->count; inner++) {
        Line child;
        TEXT_SET(child, "%s/%s", path, inner->name);
        if (*inner->doc) {
            print_addresses(child, inner);
        }
    }
}

static void print_osc(void)
{
    puts("# OSC addresses\n\nWritten by `dugout reference osc`. [telemetry.md](telemetry.md) says "
         "how "
         "to read them.");
    for (const Topic *topic = TOPICS; topic->name; topic++) {
        printf("\n## %s\n\n| address | types | unit | meaning |\n| --- | --- | --- | --- |\n",
               topic->name);
        for (const Branch *branch = topic->branches; branch->address; branch++) {
            const Member member = branch_member(branch);
            print_addresses(branch->address, &member);
        }
    }
}

int command_reference(int argc, char **argv)
{
    const Usage usage = {"dugout reference params|frames|osc",
                         "Prints, as Markdown, every parameter, ring and frame, or OSC address.",
                         "  dugout reference params | less\n",
                         NULL,
                         1,
                         1};
    const char *page = options_parse(&usage, argc, argv).words[0];
    if (text_equal(page, "params")) {
        print_params();
    } else if (text_equal(page, "frames")) {
        print_frames();
    } else if (text_equal(page, "osc")) {
        print_osc();
    } else {
        quit(EXIT_USAGE, "there is no reference of \"%s\": see --help", page);
    }
    return EXIT_SUCCESS;
}
