#include "services/planner/paths/terrain.h"

#define HAIR 0.001f
/* Where a thing will be after longer than this is left to a later path. */
#define HORIZON_S 2.0f
/* On a map, in cells. Every cell's centre has half of one. */
#define MAP_ROOM 0.35f

static float time_to(const Course *course, Vec2 point)
{
    const Limits limits = course->limits;
    const Vec2 way = vec2_sub(point, course->start.position);
    const float speed = clampf(vec2_dot(course->start.velocity, vec2_unit(way)), 0, limits.speed);
    const float reached =
        minf(sqrtf(square(speed) + 2 * limits.acceleration * vec2_length(way)), limits.speed);
    const float speeding_s = (reached - speed) / limits.acceleration;
    return minf(speeding_s +
                    maxf(vec2_length(way) - speeding_s * (speed + reached) / 2, 0) / limits.speed,
                HORIZON_S);
}

static void add_obstacle(Terrain *terrain, const Course *course, Vec2 centre, float contact)
{
    const float ends =
        minf(vec2_distance(centre, course->start.position), vec2_distance(centre, course->target));
    terrain->obstacles[terrain->count++] =
        (Obstacle){centre, contact, minf(contact + course->margin + TUBE, ends - HAIR)};
}

/* The growth at which the box, with square corners, would reach a point. */
static float growth_to(Box box, Vec2 point)
{
    return maxf(fabsf(point.x - box.centre.x) - box.half.x,
                fabsf(point.y - box.centre.y) - box.half.y);
}

static void add_fixtures(Terrain *terrain, const Course *course)
{
    const Vec2 start = course->start.position;
    for (const Box *box = course->boxes; box < course->boxes + course->box_count; box++) {
        const float growth =
            minf(course->robot_radius + TUBE,
                 minf(growth_to(*box, start), growth_to(*box, course->target)) - HAIR);
        terrain->boxes[terrain->box_count++] =
            (Box){box->centre, vec2_add(box->half, vec2(growth, growth))};
    }
    terrain->room =
        (Box){course->walls.centre,
              vec2_sub(course->walls.half, vec2(course->robot_radius, course->robot_radius))};
    const Corridor corridor = course->corridor;
    const float ends = minf(segment_distance(corridor.from, corridor.to, start),
                            segment_distance(corridor.from, corridor.to, course->target));
    terrain->corridor =
        (Corridor){corridor.from, corridor.to,
                   corridor.radius > 0 ? minf(corridor.radius + TUBE, ends - HAIR) : 0};
}

void terrain_of(Terrain *terrain, const Course *course)
{
    const Discs *discs = &course->discs;
    terrain->count = terrain->box_count = 0;
    terrain->map = NULL;
    for (int i = 0; i < discs->count; i++) {
        const Vec2 now = {discs->x[i], discs->y[i]};
        Vec2 then = now;
        for (int round = 0; round < 2; round++) {
            then = vec2_along(now, vec2(discs->vx[i], discs->vy[i]),
                              minf(time_to(course, then), course->prediction_s));
        }
        add_obstacle(terrain, course, then, discs->radius[i]);
    }
    for (const Mate *mate = course->mates; mate < course->mates + course->mate_count; mate++) {
        const Trace *trace = mate->trace;
        const int step =
            (int)minf(time_to(course, vec2(trace->x[0], trace->y[0])) / STEP_S, TRACE_STEPS);
        add_obstacle(terrain, course, vec2(trace->x[step], trace->y[step]),
                     2 * course->robot_radius);
    }
    add_fixtures(terrain, course);
}

static bool meets_corridor(Corridor corridor, Vec2 from, Vec2 to)
{
    const Vec2 way = vec2_sub(to, from);
    const Vec2 along = vec2_sub(corridor.to, corridor.from);
    const bool crosses = vec2_cross(way, vec2_sub(corridor.from, from)) *
                                 vec2_cross(way, vec2_sub(corridor.to, from)) <
                             0 &&
                         vec2_cross(along, vec2_sub(from, corridor.from)) *
                                 vec2_cross(along, vec2_sub(to, corridor.from)) <
                             0;
    return crosses ||
           minf(minf(segment_distance(from, to, corridor.from),
                     segment_distance(from, to, corridor.to)),
                minf(segment_distance(corridor.from, corridor.to, from),
                     segment_distance(corridor.from, corridor.to, to))) < corridor.radius;
}

bool terrain_is_clear(const Terrain *terrain, Vec2 from, Vec2 to)
{
    if (terrain->map) {
        return grid_is_clear(terrain->map, from, to, MAP_ROOM * terrain->map->side);
    }
    for (const Obstacle *obstacle = terrain->obstacles;
         obstacle < terrain->obstacles + terrain->count; obstacle++) {
        if (segment_distance(from, to, obstacle->centre) < obstacle->keep) {
            return false;
        }
    }
    for (const Box *box = terrain->boxes; box < terrain->boxes + terrain->box_count; box++) {
        if (box_is_crossed(*box, from, to, 0)) {
            return false;
        }
    }
    return terrain->corridor.radius <= 0 || !meets_corridor(terrain->corridor, from, to);
}

float terrain_trespass(const Terrain *terrain, Vec2 point)
{
    const Corridor *corridor = &terrain->corridor;
    float depth = maxf(growth_to(terrain->room, point), 0);
    for (const Box *box = terrain->boxes; box < terrain->boxes + terrain->box_count; box++) {
        depth = maxf(depth, -growth_to(*box, point));
    }
    return corridor->radius > 0
               ? maxf(depth,
                      corridor->radius - segment_distance(corridor->from, corridor->to, point))
               : depth;
}

static void draw_box(const Grid *grid, Box box)
{
    /* Cells that a box only touches count too, so that a thin one leaves no gap. */
    const Cell first = grid_cell_at(grid, vec2_sub(box.centre, box.half));
    const Offset size =
        grid_offset(grid, first, grid_cell_at(grid, vec2_add(box.centre, box.half)));
    for (int y = 0; y <= size.y; y++) {
        for (int x = 0; x <= size.x; x++) {
            grid->blocked[first + y * grid->width + x] = 1;
        }
    }
}

void terrain_draw(const Terrain *terrain, Grid *grid, float side, size_t most_cells)
{
    const Vec2 size = vec2(maxf(2 * terrain->room.half.x, 0), maxf(2 * terrain->room.half.y, 0));
    grid->side = maxf(side, maxf(sqrtf(size.x * size.y / (float)most_cells),
                                 (size.x + size.y) / (float)most_cells));
    for (;;) {
        grid->width = (int)(size.x / grid->side) + 3;
        grid->height = (int)(size.y / grid->side) + 3;
        if (grid_cells(grid) <= most_cells) {
            break;
        }
        grid->side *= 1.02f;
    }
    grid->origin =
        vec2_along(terrain->room.centre, vec2((float)grid->width - 1, (float)grid->height - 1),
                   -grid->side / 2);
    grid_clear(grid);
    for (const Obstacle *obstacle = terrain->obstacles;
         obstacle < terrain->obstacles + terrain->count; obstacle++) {
        grid_block(grid, obstacle->centre, obstacle->centre, obstacle->keep);
    }
    for (int i = 0; i < terrain->box_count; i++) {
        draw_box(grid, terrain->boxes[i]);
    }
    if (terrain->corridor.radius > 0) {
        grid_block(grid, terrain->corridor.from, terrain->corridor.to, terrain->corridor.radius);
    }
}
