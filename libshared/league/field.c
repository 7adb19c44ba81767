#include "libshared/league/field.h"

Field field_of(Division division)
{
    const Field fields[] = {
        [DIVISION_A] = {.half_size = {6, 4.5f},
                        .walls = {6.6f, 4.8f},
                        .goal_half_width = 0.9f,
                        .goal_depth = 0.18f,
                        .area_half_width = 1.8f,
                        .area_depth = 1.8f},
        [DIVISION_B] = {.half_size = {4.5f, 3},
                        .walls = {4.8f, 3.3f},
                        .goal_half_width = 0.5f,
                        .goal_depth = 0.18f,
                        .area_half_width = 1,
                        .area_depth = 1},
        [DIVISION_FIVE] = {.half_size = {1.4f, 1.15f},
                           .walls = {1.7f, 1.45f},
                           .goal_half_width = 0.35f,
                           .goal_depth = 0.18f,
                           .area_half_width = 0.5f,
                           .area_depth = 0.25f},
    };
    return fields[division];
}
