#include "kit/draw.h"

#include <stdarg.h>
#include <stdio.h>

#include "kit/lens.h"

void draw_box(canvas *on, quad box, double corner, ink fill) {
  canvas_shape(on, (shape){.box = box, .corner = corner}, fill, fill);
}

void draw_outline(canvas *on, quad box, double corner, double stroke, ink fill) {
  canvas_shape(on, (shape){.box = box, .corner = corner, .stroke = stroke}, fill, fill);
}

void draw_disc(canvas *on, brs_vec2 center, double radius, ink fill) {
  draw_ring(on, center, radius, 0, fill);
}

void draw_ring(canvas *on, brs_vec2 center, double radius, double stroke, ink fill) {
  draw_outline(on, (quad){center, {2 * radius, 2 * radius}, 0}, radius, stroke, fill);
}

void draw_glow(canvas *on, brs_vec2 center, double radius, ink fill) {
  canvas_shape(on, (shape){.box.center = center, .glow = radius}, fill, fill);
}

void draw_line(canvas *on, brs_vec2 from, brs_vec2 to, double width, ink fill) {
  draw_box(on, (quad){vec_mix(from, to, 0.5), {vec_distance(from, to) + width, width}, heading_to(from, to)}, width,
           fill);
}

quad box_at(double left, double top, double width, double height) {
  return (quad){{left + width / 2, top + height / 2}, {width, height}, 0};
}

quad box_on(brs_pose pose, brs_vec2 center, brs_vec2 size) {
  return (quad){pose_point(pose, center), size, pose.angle};
}

void draw_missile(canvas *on, brs_pose pose, double scale, uint32_t color) {
  for (int side = -1; side <= 1; side += 2)
    draw_line(on, pose_point(pose, vec(6 * scale, 0)), pose_point(pose, vec(0.5 * scale, 4.2 * side * scale)),
              2 * scale, paint(0x6c7686, 1));
  draw_box(on, box_on(pose, vec(15 * scale, 0), vec(10 * scale, 4.6 * scale)), 3 * scale, paint(color, 1));
  draw_box(on, box_on(pose, vec(8 * scale, 0), vec(15 * scale, 4.8 * scale)), scale, paint(0xe4e8ee, 1));
  draw_glow(on, pose.position, 18 * scale, light(color, 0.9));
}

// ---- Text

// Letters come out FONT_HEIGHT high. Returns the pen's new place.
static float set_letter(const font *face, char letter, float pen, stbtt_aligned_quad *set) {
  float baseline = 0.31f * FONT_HEIGHT;
  int index = letter >= FONT_FIRST && letter < FONT_FIRST + FONT_LETTERS ? letter - FONT_FIRST : 0;
  stbtt_GetPackedQuad(face->letters, FONT_SHEET, FONT_SHEET, index, &pen, &baseline, set, false);
  return pen;
}

static double text_width(const font *face, const char *text, double height) {
  stbtt_aligned_quad set;
  float pen = 0;
  for (; *text; text++)
    pen = set_letter(face, *text, pen, &set);
  return pen * height / FONT_HEIGHT;
}

void draw_text(canvas *on, brs_vec2 at, alignment align, double height, ink fill, const char *format, ...) {
  char text[160];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);

  const font *face = canvas_font(on);
  double scale = height / FONT_HEIGHT;
  at.x -= text_width(face, text, height) * (int)align / 2;
  float pen = 0;
  for (const char *letter = text; *letter; letter++) {
    stbtt_aligned_quad set;
    pen = set_letter(face, *letter, pen, &set);
    quad place =
        box_at(at.x + scale * set.x0, at.y + scale * set.y0, scale * (set.x1 - set.x0), scale * (set.y1 - set.y0));
    canvas_picture(on, face->texture, (brs_box){{set.s0, set.t0}, {set.s1, set.t1}}, place, fill);
  }
}

// ---- Panels

void draw_panel(canvas *on, quad box) {
  draw_box(on, box, 8, paint(0x070b14, 0.72));
  draw_outline(on, box, 8, 1, paint(DIM_TEXT_COLOR, 0.25));
}

void draw_gauge(canvas *on, quad box, double share, uint32_t color) {
  draw_box(on, box, box.size.y, paint(color, 0.22));
  box.center = vec_add(box.center, brs_launch(box.angle, (share - 1) * box.size.x / 2));
  box.size.x *= share;
  if (share > 0)
    draw_box(on, box, box.size.y, paint(color, 0.95));
}

void draw_key_help(canvas *on, const key_help *lines, int count) {
  const double height = 15, spacing = 20, padding = 12;
  double keys_width = 0, action_width = 0;
  for (int i = 0; i < count; i++) {
    keys_width = fmax(keys_width, text_width(canvas_font(on), lines[i].keys, height));
    action_width = fmax(action_width, text_width(canvas_font(on), lines[i].action, height));
  }
  double top = OVERLAY_HEIGHT - MARGIN - count * spacing - padding, divide = MARGIN + padding + keys_width;
  draw_panel(on, box_at(MARGIN, top, keys_width + action_width + 3 * padding, count * spacing + padding));
  for (int i = 0; i < count; i++) {
    double y = top + padding / 2 + (i + 0.5) * spacing;
    draw_text(on, vec(divide, y), FROM_RIGHT, height, paint(ACCENT_COLOR, 1), "%s", lines[i].keys);
    draw_text(on, vec(divide + padding, y), FROM_LEFT, height, paint(TEXT_COLOR, 1), "%s", lines[i].action);
  }
}
