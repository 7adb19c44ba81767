#include "services/cli/plan/svg.h"

#include <string.h>
#include <sys/stat.h>

#define OPENING "<svg xmlns='http://www.w3.org/2000/svg' width='"
#define PANEL_WIDTH 400.0
#define CAPTION_HEIGHT 24.0
#define CHART_HEIGHT 44.0
#define TALLEST 560.0

constexpr int COLUMNS = 4;
constexpr int MOST_POINTS = 200;
constexpr int SHADES = 8;

static double view_height(const Sheet *sheet)
{
    return fmin(PANEL_WIDTH * (double)(sheet->view.half.y / sheet->view.half.x), TALLEST);
}

static double panel_height(const Sheet *sheet)
{
    return CAPTION_HEIGHT + view_height(sheet) + CHART_HEIGHT;
}

static float pixel(const Sheet *sheet)
{
    return 2 * sheet->view.half.y / (float)view_height(sheet);
}

/* One path of all the cells whose value, divided by `step`, is `level`. */
static void draw_cells(FILE *file, const Grid *grid, const uint8_t *values, int step, int level,
                       const char *fill)
{
    fprintf(file,
            "<path fill='%s' opacity='%.2f' shape-rendering='crispEdges' transform='translate(%g "
            "%g) scale(%g)' d='",
            fill, step == 1 ? 1 : (double)level / SHADES, (double)(grid->origin.x - grid->side / 2),
            (double)(grid->origin.y - grid->side / 2), (double)grid->side);
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0, run = 0; x <= grid->width; x++) {
            const bool inside = x < grid->width && values[y * grid->width + x] / step == level;
            if (!inside && run > 0) {
                fprintf(file, "M%d %dh-%dv1h%dz", x, y, run, run);
            }
            run = inside ? run + 1 : 0;
        }
    }
    fputs("'/>\n", file);
}

bool svg_may_replace(const char *path)
{
    struct stat old;
    if (stat(path, &old) != 0 || !S_ISREG(old.st_mode) || old.st_size == 0) {
        return true;
    }
    char start[sizeof OPENING] = "";
    FILE *file = fopen(path, "re");
    const bool ours = file && fgets(start, sizeof start, file) && strcmp(start, OPENING) == 0;
    if (file) {
        fclose(file);
    }
    return ours;
}

void svg_begin(Sheet *sheet)
{
    sheet->panels = sheet->panels < SVG_PANELS ? sheet->panels : SVG_PANELS;
    const int rows = (sheet->panels + COLUMNS - 1) / COLUMNS;
    fprintf(sheet->file,
            OPENING "%.0f' height='%.0f' "
                    "font-family='sans-serif' font-size='13'>\n"
                    "<rect width='100%%' height='100%%' fill='white'/>\n",
            PANEL_WIDTH * (sheet->panels < COLUMNS ? sheet->panels : COLUMNS),
            panel_height(sheet) * rows);
    if (sheet->atlas) {
        fputs("<defs><g id='map'>", sheet->file);
        draw_cells(sheet->file, &sheet->atlas->grid, sheet->atlas->grid.blocked, 1, 1, "#0b2615");
        fputs("</g></defs>\n", sheet->file);
    }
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

static void draw_line(const Sheet *sheet, const Vec2 *points, int count, const char *stroke)
{
    const int stride = count / (sheet->atlas ? 4 * MOST_POINTS : MOST_POINTS / 4) + 1;
    fprintf(sheet->file, "<polyline fill='none' stroke='%s' stroke-width='%.3f' points='", stroke,
            1.5 * (double)pixel(sheet));
    for (int i = 0; count > 0 && i < count - 1 + stride; i += stride) {
        const Vec2 point = points[i < count ? i : count - 1];
        fprintf(sheet->file, "%.3f,%.3f ", (double)point.x, (double)point.y);
    }
    fputs("'/>\n", sheet->file);
}

static void draw_scene(const Sheet *sheet, const Course *scene, const Trial *trial)
{
    FILE *file = sheet->file;
    draw_box(file, sheet->view, "#1d6b3a");
    for (int level = 1; trial->grid.width > 0 && level < SHADES; level++) {
        draw_cells(file, &trial->grid, trial->insight.marks, 256 / SHADES, level, "#ff9d3a");
    }
    fputs(sheet->atlas ? "<use href='#map'/>\n" : "", file);
    for (int i = 0; i < scene->box_count; i++) {
        draw_box(file, scene->boxes[i], "#14492a");
    }
    const Discs *discs = &scene->discs;
    for (int i = 0; i < discs->count; i++) {
        const Vec2 centre = {discs->x[i], discs->y[i]};
        /* The line is one second of its motion. */
        draw_line(sheet, (Vec2[]){centre, vec2_add(centre, vec2(discs->vx[i], discs->vy[i]))}, 2,
                  "#b59f2a");
        draw_disc(file, centre, discs->radius[i] - scene->robot_radius, "#ffd92e");
    }
    const float radius = maxf(scene->robot_radius, 3 * pixel(sheet));
    draw_line(sheet, trial->points, trial->point_count, trial->collided ? "#ff5a5a" : "white");
    draw_disc(file, scene->start.position, radius, "#4da3ff");
    draw_disc(file, scene->target, radius, "white");
}

/* The best length after each iteration. */
static void draw_convergence(const Sheet *sheet, const Insight *insight)
{
    const int count = insight->iterations;
    const double top = CAPTION_HEIGHT + view_height(sheet) + 6;
    double low = HUGE_VAL;
    double high = 0;
    for (int i = 0; i < count; i++) {
        low = fmin(low, (double)insight->history[i]);
        high = fmax(high, (double)insight->history[i]);
    }
    fprintf(sheet->file,
            "<text x='170' y='%.0f' fill='#555'>%.2f to %.2f m in %d iterations</text>\n<polyline "
            "fill='none' stroke='#d97706' stroke-width='1.5' points='",
            top + 20, (double)insight->history[0], (double)insight->history[count - 1], count);
    for (int i = 0; i < count; i++) {
        fprintf(sheet->file, "%.1f,%.1f ", 4 + 155.0 * i / fmax(count - 1, 1),
                top + (CHART_HEIGHT - 12) *
                          (1 - ((double)insight->history[i] - low) / fmax(high - low, 1e-6)));
    }
    fputs("'/>\n", sheet->file);
}

void svg_add(Sheet *sheet, const char *title, const Course *scene, const Trial *trial)
{
    if (sheet->drawn == sheet->panels) {
        return;
    }
    const Box view = sheet->view;
    const float flip = sheet->atlas && sheet->atlas->rows_descend ? 1 : -1;
    const int row = sheet->drawn / COLUMNS;
    fprintf(sheet->file, "<g transform='translate(%.0f %.0f)'>\n<text x='4' y='18'>%s: ",
            PANEL_WIDTH * (sheet->drawn++ % COLUMNS), panel_height(sheet) * row, title);
    if (trial->arrived) {
        fprintf(sheet->file, "%.2f m, %.2f s", (double)trial->length, trial_arrival_s(trial));
    } else {
        fputs(trial->unreachable ? "cannot be reached" : "does not arrive", sheet->file);
    }
    fprintf(sheet->file,
            "%s</text>\n<svg x='2' y='%.0f' width='%.0f' height='%.0f' viewBox='%.3f %.3f %.3f "
            "%.3f'>\n<g transform='scale(1 %.0f)'>\n",
            trial->collided ? ", collides" : "", CAPTION_HEIGHT, PANEL_WIDTH - 4,
            view_height(sheet), (double)(view.centre.x - view.half.x),
            (double)(flip * view.centre.y - view.half.y), (double)(2 * view.half.x),
            (double)(2 * view.half.y), (double)flip);
    draw_scene(sheet, scene, trial);
    fputs("</g></svg>\n", sheet->file);
    if (trial->insight.iterations > 1) {
        draw_convergence(sheet, &trial->insight);
    }
    fputs("</g>\n", sheet->file);
}

void svg_end(const Sheet *sheet)
{
    fputs("</svg>\n", sheet->file);
}
