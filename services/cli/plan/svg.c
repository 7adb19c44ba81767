#include "services/cli/plan/svg.h"

#define PANEL_WIDTH 400.0
#define CAPTION_HEIGHT 24.0

enum {
    COLUMNS = 4
};

static double panel_height(const Course *course)
{
    return PANEL_WIDTH * (double)(course->walls.half.y / course->walls.half.x) + CAPTION_HEIGHT;
}

void svg_begin(FILE *file, const Course *common, int scene_count)
{
    const int count = scene_count < SVG_SCENES ? scene_count : SVG_SCENES;
    const int rows = (count + COLUMNS - 1) / COLUMNS;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
            "font-family='sans-serif' font-size='13'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            PANEL_WIDTH * (count < COLUMNS ? count : COLUMNS), panel_height(common) * rows);
}

static void draw_box(FILE *file, Box box, const char *fill)
{
    fprintf(file, "<rect x='%.3f' y='%.3f' width='%.3f' height='%.3f' fill='%s'/>\n",
            (double)(box.centre.x - box.half.x), (double)(box.centre.y - box.half.y),
            (double)(2 * box.half.x), (double)(2 * box.half.y), fill);
}

static void draw_disc(FILE *file, Vec2 centre, float radius, const char *fill)
{
    fprintf(file, "<circle cx='%.3f' cy='%.3f' r='%.3f' fill='%s'/>\n", (double)centre.x,
            (double)centre.y, (double)radius, fill);
}

static void draw_line(FILE *file, const Vec2 *points, int count, const char *stroke)
{
    fprintf(file, "<polyline fill='none' stroke='%s' stroke-width='0.04' points='", stroke);
    for (int i = 0; i < count; i++) {
        fprintf(file, "%.3f,%.3f ", (double)points[i].x, (double)points[i].y);
    }
    fputs("'/>\n", file);
}

static void draw_scene(FILE *file, const Course *scene, const Trial *trial)
{
    draw_box(file, scene->walls, "#1d6b3a");
    for (int i = 0; i < scene->box_count; i++) {
        draw_box(file, scene->boxes[i], "#14492a");
    }
    const Discs *discs = &scene->discs;
    for (int i = 0; i < discs->count; i++) {
        const Vec2 centre = {discs->x[i], discs->y[i]};
        /* The line is one second of its motion. */
        draw_line(file, (Vec2[]){centre, vec2_add(centre, vec2(discs->vx[i], discs->vy[i]))}, 2,
                  "#b59f2a");
        draw_disc(file, centre, discs->radius[i] - scene->robot_radius, "#ffd92e");
    }
    draw_line(file, trial->points, trial->point_count, trial->collided ? "#ff5a5a" : "white");
    draw_disc(file, scene->start.position, scene->robot_radius, "#4da3ff");
    draw_disc(file, scene->target, scene->robot_radius, "white");
}

void svg_add(FILE *file, int index, double id, const Course *scene, const Trial *trial)
{
    if (index >= SVG_SCENES) {
        return;
    }
    const int row = index / COLUMNS;
    const Box walls = scene->walls;
    fprintf(file,
            "<g transform='translate(%.0f %.0f)'>\n<text x='4' y='18'>scene %g: %.2f s%s%s</text>\n"
            "<svg x='2' y='%.0f' width='%.0f' height='%.0f' viewBox='%.3f %.3f %.3f %.3f'>\n"
            "<g transform='scale(1 -1)'>\n",
            PANEL_WIDTH * (index % COLUMNS), panel_height(scene) * row, id,
            (double)TRIAL_STEP_S * (trial->point_count - 2), trial->collided ? ", collides" : "",
            trial->arrived ? "" : ", does not arrive", CAPTION_HEIGHT, PANEL_WIDTH - 4,
            panel_height(scene) - CAPTION_HEIGHT, (double)(walls.centre.x - walls.half.x),
            (double)(-walls.centre.y - walls.half.y), (double)(2 * walls.half.x),
            (double)(2 * walls.half.y));
    draw_scene(file, scene, trial);
    fputs("</g></svg></g>\n", file);
}

void svg_end(FILE *file)
{
    fputs("</svg>\n", file);
}
