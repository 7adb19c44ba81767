#include "services/simulator/geometry_packet.h"

#include "libshared/league/wire.h"

static int32_t millimetres(float metres)
{
    return (int32_t)lroundf(metres * MILLIMETRES);
}

static Wire__FieldSize describe_field(const Field *field)
{
    Wire__FieldSize size = WIRE__FIELD_SIZE__INIT;
    WIRE_SET(size, length, millimetres(2 * field->half_size.x));
    WIRE_SET(size, width, millimetres(2 * field->half_size.y));
    WIRE_SET(size, goal_width, millimetres(2 * field->goal_half_width));
    WIRE_SET(size, goal_depth, millimetres(field->goal_depth));
    WIRE_SET(size, margin, millimetres(field->walls.y - field->half_size.y));
    WIRE_SET(size, goal_line_margin, millimetres(field->walls.x - field->half_size.x));
    WIRE_SET(size, area_depth, millimetres(field->area_depth));
    WIRE_SET(size, area_width, millimetres(2 * field->area_half_width));
    return size;
}

/* An ideal camera that looks straight down: turned by 180 degrees about x. */
static Wire__Calibration describe_camera(uint32_t id, Vec2 below)
{
    Wire__Calibration camera = WIRE__CALIBRATION__INIT;
    WIRE_SET(camera, camera, id);
    WIRE_SET(camera, focal_length, 1200);
    WIRE_SET(camera, centre_column, 1224);
    WIRE_SET(camera, centre_row, 1024);
    WIRE_SET(camera, rotation_x, 1);
    camera.has_distortion = camera.has_rotation_y = camera.has_rotation_z = true;
    camera.has_rotation_w = true;
    WIRE_SET(camera, x, below.x * MILLIMETRES);
    WIRE_SET(camera, y, below.y * MILLIMETRES);
    WIRE_SET(camera, z, CAMERA_HEIGHT * MILLIMETRES);
    WIRE_SET(camera, shift_x, -camera.x);
    WIRE_SET(camera, shift_y, camera.y);
    WIRE_SET(camera, shift_z, camera.z);
    return camera;
}

Wire__Geometry *geometry_describe(GeometryParts *parts, const Pitch *pitch, uint32_t camera,
                                  Vec2 below)
{
    *parts = (GeometryParts){WIRE__GEOMETRY__INIT,           describe_field(&pitch->field),
                             describe_camera(camera, below), {&parts->camera},
                             WIRE__BALL_MODELS__INIT,        WIRE__FLAT_MODEL__INIT,
                             WIRE__CHIP_MODEL__INIT};
    const BallModel *model = &pitch->ball_model;
    WIRE_SET(parts->flat, slide, (double)-model->slide_deceleration);
    WIRE_SET(parts->flat, roll, (double)-model->roll_deceleration);
    WIRE_SET(parts->flat, roll_fraction, (double)model->roll_fraction);
    WIRE_SET(parts->chip, first_hop, (double)model->first_hop_keep);
    WIRE_SET(parts->chip, later_hops, (double)model->later_hop_keep);
    WIRE_SET(parts->chip, bounce, (double)model->bounce_keep);
    parts->models.flat = &parts->flat;
    parts->models.chip = &parts->chip;
    parts->geometry.field = &parts->field;
    parts->geometry.cameras = parts->camera_list;
    parts->geometry.n_cameras = 1;
    parts->geometry.models = &parts->models;
    return &parts->geometry;
}
