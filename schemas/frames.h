/* The C form of every frame. The .def files beside this one declare each frame once; this header
 * reads them as structs, and libshared/schema reads them again as tables for the layout hash,
 * validation, JSON, OSC and the reference pages. */
#pragma once

#include "libshared/base/time.h"
#include "libshared/math/vec2.h"

#include <stddef.h>
#include <stdint.h>

constexpr int MAX_ROBOTS = 16;
constexpr int MAX_CAMERAS = 8;
constexpr int MAX_BALL_SIGHTINGS = 16;
constexpr int MAX_ROBOT_SIGHTINGS = 48;
constexpr int MAX_SEGMENTS = 5;
constexpr int MAX_PLAYS = 24;
constexpr int MAX_RUNS = 4;
constexpr int MAX_CORRECTIONS = 4;
constexpr int MAX_DESTINATIONS = 8;
constexpr int MAX_SENDERS = 8;
constexpr int MAX_DRAWINGS = 96;
constexpr int MAX_READINGS = 32;
constexpr int MAX_REASONS = 32;
constexpr int PACKET_PIECE_WORDS = 160;
constexpr int MAX_SONARS = 16;
constexpr int MAX_STRANGERS = 12;
constexpr int MAX_SIGHTS = 16;
constexpr int MAX_WALLS = 2048;
constexpr int MAX_STOPS = 64;
constexpr int CHART_WORDS = 4096;

/* NUL-terminated UTF-8. */
typedef char Tag[20];
typedef char Name[48];
typedef char Line[160];

/* An IPv4 address and a UDP port, both in host byte order. */
typedef struct {
    uint32_t host;
    uint32_t port;
} Endpoint;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and declarators.
#define RECORD(name, ...) typedef struct { __VA_ARGS__ } name;
#define FIELD(type, name, unit, doc) type name;
/* A list has its length in NAME_count. */
#define LIST(type, name, capacity, doc) uint32_t name##_count; type name[capacity];
/* Slots are indexed by id, and their type starts with `bool present`. */
#define SLOTS(type, name, capacity, doc) type name[capacity];
#define SPARE(bytes) uint8_t spare[bytes];
#define PARAM(type, name, unit, initial, least, most, doc) type name;
#define PARAM_LIST(type, name, capacity, initial, least, most, doc) LIST(type, name, capacity, doc)
#define ENUM(name, ...) typedef enum : uint32_t { __VA_ARGS__ } name;
#define VALUE(constant, text) constant,
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

/* Hidden padding would make equal frames differ in their bytes: spell it out with SPARE. */
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
#include "schemas/all.def"
#pragma GCC diagnostic pop

#undef RECORD
#undef FIELD
#undef LIST
#undef SLOTS
#undef SPARE
#undef PARAM
#undef PARAM_LIST
#undef ENUM
#undef VALUE
