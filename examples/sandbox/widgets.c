#include "sandbox/widgets.h"

#include "kit/lens.h"

static brs_vec2 on_overlay(const input *now, brs_vec2 pixel) {
  return vec_scale(pixel, OVERLAY_HEIGHT / now->height);
}

static bool holds(quad box, brs_vec2 point) {
  return fabs(point.x - box.center.x) <= box.size.x / 2 && fabs(point.y - box.center.y) <= box.size.y / 2;
}

bool pressed_on(const input *now, quad box) {
  return holds(box, on_overlay(now, now->press));
}

bool button(canvas *on, const input *now, quad box, int key, const char *label, const char *caption, uint32_t color) {
  bool is_down = now->down[key] || (now->down[LEFT_BUTTON] && pressed_on(now, box));
  draw_box(on, box, 6, paint(color, is_down ? 0.5 : holds(box, on_overlay(now, now->pointer)) ? 0.3 : 0.14));
  draw_outline(on, box, 6, 1, paint(color, 0.7));
  draw_text(on, vec_add(box.center, vec(0, caption ? -9 : 0)), CENTERED, 16, paint(TEXT_COLOR, 1), "%s", label);
  if (caption)
    draw_text(on, vec_add(box.center, vec(0, 11)), CENTERED, 12.5, paint(TEXT_COLOR, 0.7), "%s", caption);
  return now->pressed[key] || (now->pressed[LEFT_BUTTON] && pressed_on(now, box));
}

double slider(canvas *on, const input *now, quad box, double share) {
  const double knob = 8;
  double left = box.center.x - box.size.x / 2 + knob, length = box.size.x - 2 * knob;
  if (now->down[LEFT_BUTTON] && pressed_on(now, box))
    share = clamp((on_overlay(now, now->pointer).x - left) / length, 0, 1);
  draw_gauge(on, (quad){box.center, {length, 6}, 0}, share, ACCENT_COLOR);
  draw_disc(on, vec(left + share * length, box.center.y), knob, paint(TEXT_COLOR, 1));
  return share;
}
