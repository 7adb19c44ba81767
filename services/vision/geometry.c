#include "services/vision/geometry.h"

#include "libshared/base/text.h"
#include "libshared/league/field.h"
#include "libshared/league/wire.h"
#include "libshared/physics/ball.h"

#include <string.h>

static float metres(int32_t millimetres)
{
    return (float)millimetres / MILLIMETRES;
}

/* From its own fields; else from the line along its front; else scaled from the rule book. */
static void read_defense_area(const Wire__FieldSize *size, Field *field)
{
    const Field book = field_of(field->half_size.x > 5.25f ? DIVISION_A : DIVISION_B);
    const float scale = minf(field->half_size.x / book.half_size.x, 1);
    field->area_depth = book.area_depth * scale;
    field->area_half_width = minf(book.area_half_width * scale, field->half_size.y);
    for (size_t i = 0; i < size->n_lines; i++) {
        const Wire__Marking *line = size->lines[i];
        if (line->name && text_equal(line->name, "LeftPenaltyStretch") && line->from && line->to) {
            field->area_depth = field->half_size.x - fabsf(line->from->x) / MILLIMETRES;
            field->area_half_width = fabsf(line->from->y - line->to->y) / MILLIMETRES / 2;
        }
    }
    if (size->area_depth > 0 && size->area_width > 0) {
        field->area_depth = metres(size->area_depth);
        field->area_half_width = metres(size->area_width) / 2;
    }
}

static bool read_field(const Wire__FieldSize *size, Field *field)
{
    const float margin = metres(size->margin);
    const float end_margin = size->has_goal_line_margin ? metres(size->goal_line_margin) : margin;
    field->half_size = vec2(metres(size->length) / 2, metres(size->width) / 2);
    for (size_t i = 0; i < size->n_lines && size->length == 0; i++) {
        const Wire__MarkingEnd *end = size->lines[i]->from;
        if (end && size->lines[i]->name && strstr(size->lines[i]->name, "TouchLine")) {
            field->half_size = vec2(maxf(fabsf(end->x) / MILLIMETRES, field->half_size.x),
                                    maxf(fabsf(end->y) / MILLIMETRES, field->half_size.y));
        }
    }
    field->walls = vec2_add(field->half_size, vec2(end_margin, margin));
    field->goal_half_width = metres(size->goal_width) / 2;
    field->goal_depth = metres(size->goal_depth);
    read_defense_area(size, field);
    return is_within(field->half_size.x, 0.5f, 25) && is_within(field->half_size.y, 0.5f, 25) &&
           is_within(margin, 0, 5) && is_within(end_margin, 0, 5) &&
           is_within(field->goal_depth, 0, 2) &&
           is_within(field->goal_half_width, 0.05f, field->half_size.y) &&
           is_within(field->area_depth, 0, field->half_size.x) &&
           is_within(field->area_half_width, 0, field->half_size.y);
}

/* SSL-Vision sends zeros for a model that nobody has measured: those leave ours as it is. */
static bool read_models(const Wire__BallModels *models, BallModel *model)
{
    const Wire__FlatModel *flat = models->flat;
    const Wire__ChipModel *chip = models->chip;
    if (flat && is_within((float)-flat->slide, 0.1f, 50) &&
        is_within((float)-flat->roll, 0.01f, 5) && is_within((float)flat->roll_fraction, 0.1f, 1)) {
        model->slide_deceleration = (float)-flat->slide;
        model->roll_deceleration = (float)-flat->roll;
        model->roll_fraction = (float)flat->roll_fraction;
    }
    if (chip && is_within((float)chip->first_hop, 0.05f, 1) &&
        is_within((float)chip->later_hops, 0.05f, 1) &&
        is_within((float)chip->bounce, 0.05f, 0.95f)) {
        model->first_hop_keep = (float)chip->first_hop;
        model->later_hop_keep = (float)chip->later_hops;
        model->bounce_keep = (float)chip->bounce;
    }
    return (!flat || isfinite(flat->slide + flat->roll + flat->roll_fraction)) &&
           (!chip || isfinite(chip->first_hop + chip->later_hops + chip->bounce));
}

static bool read_camera(const Wire__Calibration *camera, CameraPlace *places)
{
    const Vec2 position = {camera->x / MILLIMETRES, camera->y / MILLIMETRES};
    const float height = camera->z / MILLIMETRES;
    /* An uncalibrated camera reports itself on or under the floor. */
    if (camera->camera < MAX_CAMERAS && is_within(height, 1, 30) && vec2_length(position) < 50) {
        places[camera->camera] =
            (CameraPlace){.present = true, .position = position, .height = height};
    }
    return isfinite(position.x + position.y + height);
}

bool geometry_merge(GeometryFrame *frame, const Wire__Geometry *geometry)
{
    GeometryFrame merged = *frame;
    if (merged.ball_model.roll_deceleration == 0) {
        merged.ball_model = ball_model_defaults();
    }
    bool sound = geometry->field && read_field(geometry->field, &merged.field) &&
                 (!geometry->models || read_models(geometry->models, &merged.ball_model));
    for (size_t i = 0; sound && i < geometry->n_cameras; i++) {
        sound = read_camera(geometry->cameras[i], merged.cameras);
    }
    if (sound) {
        *frame = merged;
    }
    return sound;
}
