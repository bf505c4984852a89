// Builds with Dear ImGui 1.86 and later.
#include "editor/ui/ui.h"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_internal.h>
#if __has_include(<imgui_impl_opengl3.h>)
#include <imgui_impl_opengl3.h>
#else
#include <backends/imgui_impl_opengl3.h>
#endif

namespace {

const float TOOLTIP_WIDTH = 320;
const float DROPDOWN_HEIGHT = 440;
const float TALLEST_MODAL = 600;

ImVec2 im(brs_vec2 point) {
  return {float(point.x), float(point.y)};
}

brs_vec2 plain(ImVec2 point) {
  return {point.x, point.y};
}

ImU32 im(ui_color color) {
  return IM_COL32(color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255);
}

ImFont *im(ui_font font) {
  return ImGui::GetIO().Fonts->Fonts[font];
}

void add_font(brs_bytes file, float pixels, ImFontConfig config, const ImWchar *letters) {
  config.FontDataOwnedByAtlas = false;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<void *>(file.data), int(file.size), pixels, &config, letters);
}

// Scripts such as Chinese have too many letters to load them all, so each is loaded once it has been met.
struct rare_letters {
  ImFontGlyphRangesBuilder met;
  bool due = false;
};

rare_letters &rare() {
  static rare_letters letters;
  return letters;
}

#ifdef IMGUI_HAS_TEXTURES // it draws each letter when it is met, at the display's scale
const bool LOADS_LETTERS = true;

float size_of(ui_font font) {
  return im(font)->LegacySize;
}

const char *meet(ui_font, const char *text) {
  return text;
}

void upload_fonts(double) {}
#else
const bool LOADS_LETTERS = false;

float size_of(ui_font font) {
  return im(font)->FontSize * ImGui::GetIO().FontGlobalScale;
}

const char *meet(ui_font font, const char *text) {
  for (const char *at = text; *at;) {
    unsigned letter;
    at += ImTextCharFromUtf8(&letter, at, nullptr);
    if (letter > 0x7f && !im(font)->FindGlyphNoFallback(ImWchar(letter)) && !rare().met.GetBit(letter)) {
      rare().met.AddChar(ImWchar(letter));
      rare().due = true;
    }
  }
  return text;
}

void upload_fonts(double scale) {
  ImGui::GetIO().FontGlobalScale = float(1 / scale);
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}
#endif

// Edges are smoothed over one pixel, whatever the scale.
ImDrawList *canvas() {
  ImDrawList *list = ImGui::GetWindowDrawList();
  list->_FringeScale = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
  return list;
}

const struct {
  ImGuiKey name;
  int code;
} keys[] = {
    {ImGuiKey_Tab, GLFW_KEY_TAB},
    {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
    {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
    {ImGuiKey_UpArrow, GLFW_KEY_UP},
    {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
    {ImGuiKey_PageUp, GLFW_KEY_PAGE_UP},
    {ImGuiKey_PageDown, GLFW_KEY_PAGE_DOWN},
    {ImGuiKey_Home, GLFW_KEY_HOME},
    {ImGuiKey_End, GLFW_KEY_END},
    {ImGuiKey_Insert, GLFW_KEY_INSERT},
    {ImGuiKey_Delete, GLFW_KEY_DELETE},
    {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
    {ImGuiKey_Space, GLFW_KEY_SPACE},
    {ImGuiKey_Enter, GLFW_KEY_ENTER},
    {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
    {ImGuiKey_A, GLFW_KEY_A},
    {ImGuiKey_C, GLFW_KEY_C},
    {ImGuiKey_V, GLFW_KEY_V},
    {ImGuiKey_X, GLFW_KEY_X},
    {ImGuiKey_Y, GLFW_KEY_Y},
    {ImGuiKey_Z, GLFW_KEY_Z},
};

#if IMGUI_VERSION_NUM >= 18900
void take_keys(ImGuiIO &io, const ui_input *input) {
  io.ConfigInputTrickleEventQueue = false; // the window hands out one event a frame already
  for (auto key : keys)
    io.AddKeyEvent(key.name, input->keys[key.code]);
  io.AddKeyEvent(ImGuiKey_KeypadEnter, input->keys[GLFW_KEY_KP_ENTER]);
  io.AddKeyEvent(ImGuiMod_Ctrl, input->ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, input->shift);
  io.AddKeyEvent(ImGuiMod_Alt, input->alt);
}

const ImGuiKey ESCAPE = ImGuiKey_Escape;
#else
void take_keys(ImGuiIO &io, const ui_input *input) {
  for (auto key : keys)
    io.KeyMap[key.name] = key.code;
  io.KeyMap[ImGuiKey_KeyPadEnter] = GLFW_KEY_KP_ENTER;
  memcpy(io.KeysDown, input->keys, sizeof input->keys);
  io.KeyCtrl = input->ctrl;
  io.KeyShift = input->shift;
  io.KeyAlt = input->alt;
}

const int ESCAPE = GLFW_KEY_ESCAPE;
#endif

void set_metrics(ImGuiStyle &style) {
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {8, 6};
  style.WindowBorderSize = 0;
  style.WindowMinSize = {1, 1};
  style.FrameRounding = style.ChildRounding = 4;
  style.PopupRounding = style.ScrollbarRounding = 6;
  style.ScrollbarSize = 12;
  style.AntiAliasedLinesUseTex = false;
}

bool closes_on_escape(bool is_open) {
  if (is_open && ImGui::IsKeyPressed(ESCAPE))
    ImGui::CloseCurrentPopup();
  return is_open;
}

} // namespace

// ---- Set-up

void ui_open(GLFWwindow *clipboard_owner) {
  ImGui::CreateContext();
  ImGuiIO &io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;
  io.ConfigDragClickToInputText = true;
  io.ClipboardUserData = clipboard_owner;
  io.GetClipboardTextFn = [](void *owner) { return glfwGetClipboardString(static_cast<GLFWwindow *>(owner)); };
  io.SetClipboardTextFn = [](void *owner, const char *text) {
    glfwSetClipboardString(static_cast<GLFWwindow *>(owner), text);
  };
  set_metrics(ImGui::GetStyle());
  ImGui_ImplOpenGL3_Init("#version 330 core");
  ImGui_ImplOpenGL3_NewFrame();
}

void ui_close(void) {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void ui_load_fonts(const ui_face faces[FONT_COUNT], brs_bytes icons, const brs_bytes *spares, double scale) {
  static const ImWchar letters[] = {0x20, 0x17f, 0x370, 0x45f, 0x2010, 0x2026, 0x2190, 0x2193, 0x221e, 0x221e, 0};
  static const ImWchar icon_codes[] = {0xf000, 0xf2e0, 0};
  ImGui::GetIO().Fonts->Clear();
  ImVector<ImWchar> met;
  rare().met.BuildRanges(&met);
  rare().due = false;
  scale = LOADS_LETTERS ? 1 : scale;
  for (int i = 0; i < FONT_COUNT; i++) {
    ImFontConfig config;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f;
    float pixels = roundf(float(faces[i].size * scale));
    add_font(*faces[i].file, pixels, config, letters);
    config.MergeMode = true;
    if (i == FONT_TEXT)
      add_font(icons, roundf(pixels * 0.875f), config, icon_codes);
    for (const brs_bytes *spare = spares; (LOADS_LETTERS || met[0]) && spare->size > 0; spare++)
      add_font(*spare, pixels, config, LOADS_LETTERS ? nullptr : met.Data);
  }
  upload_fonts(scale);
}

bool ui_lacks_letters(void) {
  return rare().due;
}

void ui_set_color(const char *imgui_name, ui_color color) {
  for (int i = 0; i < ImGuiCol_COUNT; i++)
    if (strcmp(ImGui::GetStyleColorName(i), imgui_name) == 0)
      ImGui::GetStyle().Colors[i] = ImColor(im(color));
}

// ---- A frame

void ui_begin_frame(const ui_input *input, brs_vec2 size, double scale, double elapsed_seconds) {
  ImGuiIO &io = ImGui::GetIO();
  io.DisplaySize = im(size);
  io.DisplayFramebufferScale = {float(scale), float(scale)};
  io.DeltaTime = ImMax(float(elapsed_seconds), 1e-5f);
  io.MousePos = im(input->mouse);
  io.MouseWheel = float(input->wheel.y);
  memcpy(io.MouseDown, input->buttons, sizeof input->buttons);
  take_keys(io, input);
  io.AddInputCharacter(input->character);
  ImGui::NewFrame();
  GImGui->DimBgRatio = 1; // a fade would need frames that an idle window does not draw
}

void ui_end_frame(void) {
  ImGui::Render();
}

void ui_render(void) {
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

brs_vec2 ui_mouse(void) {
  return plain(ImGui::GetIO().MousePos);
}

bool ui_is_typing(void) {
  return GImGui->ActiveId != 0 && GImGui->ActiveId == GImGui->InputTextState.ID && ImGui::GetIO().WantTextInput;
}

bool ui_has_popup(void) {
  return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

// ---- Windows

void ui_begin_panel(const char *id, brs_box box, ui_color color, brs_vec2 padding, bool scrolls) {
  ImGui::SetNextWindowPos(im(box.min));
  ImGui::SetNextWindowSize(im(brs_vec2{box.max.x - box.min.x, box.max.y - box.min.y}));
  ImGui::PushStyleColor(ImGuiCol_WindowBg, im(color));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(padding));
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNavFocus |
                   (scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void ui_end_panel(void) {
  ImGui::End();
}

void ui_begin_list(const char *id, double height) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {4, 4});
#if IMGUI_VERSION_NUM >= 19000
  ImGui::BeginChild(id, {0, float(height)}, ImGuiChildFlags_AlwaysUseWindowPadding);
#else
  ImGui::BeginChild(id, {0, float(height)}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
  ImGui::PopStyleVar();
}

void ui_end_list(void) {
  ImGui::EndChild();
}

void ui_begin_column(void) {
  ImGui::BeginGroup();
}

void ui_end_column(void) {
  ImGui::EndGroup();
}

void ui_scroll_to(double top, double bottom) {
  float left = ImGui::GetWindowPos().x;
  ImGui::ScrollToRect(ImGui::GetCurrentWindow(), {left, float(top), left, float(bottom)},
                      ImGuiScrollFlags_KeepVisibleEdgeY);
}

void ui_begin_menu_bar(double height) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {10, (float(height) - size_of(FONT_TEXT)) / 2});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {12, 9});
  ImGui::BeginMainMenuBar();
}

void ui_end_menu_bar(void) {
  ImGui::EndMainMenuBar();
  ImGui::PopStyleVar(2);
}

bool ui_begin_menu(const char *label) {
  return closes_on_escape(ImGui::BeginMenu(label));
}

void ui_end_menu(void) {
  ImGui::EndMenu();
}

bool ui_menu_item(const char *label, const char *shortcut, bool checked, bool enabled) {
  return ImGui::MenuItem(label, shortcut, checked, enabled);
}

void ui_separator(void) {
  ImGui::Separator();
}

void ui_open_popup(const char *id) {
  ImGui::OpenPopup(id);
}

bool ui_begin_popup(const char *id) {
  return closes_on_escape(ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove));
}

bool ui_begin_dropdown(const char *id, brs_box below) {
  ImVec2 display = ImGui::GetIO().DisplaySize;
  bool upward = below.min.y > display.y * 0.6, leftward = below.min.x > display.x * 0.6;
  float room = float(upward ? below.min.y : display.y - below.max.y) - 10;
  ImGui::SetNextWindowPos(
      im(brs_vec2{leftward ? below.max.x : below.min.x, upward ? below.min.y - 2 : below.max.y + 2}), ImGuiCond_Always,
      {float(leftward), float(upward)});
  ImGui::SetNextWindowSizeConstraints({float(below.max.x - below.min.x), 0}, {FLT_MAX, ImMin(room, DROPDOWN_HEIGHT)});
  return ui_begin_popup(id);
}

bool ui_begin_modal(double width) {
  ImVec2 display = ImGui::GetIO().DisplaySize;
  if (!ImGui::IsPopupOpen("modal"))
    ImGui::OpenPopup("modal");
  float top = floorf(ImMax(display.y - TALLEST_MODAL, 0.0f) / 2); // fixed, so that it holds still when it gains a row
  ImGui::SetNextWindowPos({floorf(display.x / 2), top}, ImGuiCond_Always, {0.5f, 0});
  ImGui::SetNextWindowSizeConstraints({float(width), 0}, {float(width), display.y - top});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {22, 18});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
  bool open = ImGui::BeginPopupModal(
      "modal", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar(2);
  return open;
}

void ui_close_popup(void) {
  ImGui::CloseCurrentPopup();
}

void ui_end_popup(void) {
  ImGui::EndPopup();
}

bool ui_is_appearing(void) {
  return ImGui::IsWindowAppearing();
}

void ui_begin_tooltip(void) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::BeginTooltip();
  ImGui::PopStyleVar(2);
}

void ui_end_tooltip(void) {
  ImGui::EndTooltip();
}

// ---- Layout

void ui_push_id(const char *id) {
  ImGui::PushID(id);
}

void ui_pop_id(void) {
  ImGui::PopID();
}

brs_vec2 ui_cursor(void) {
  return plain(ImGui::GetCursorScreenPos());
}

void ui_set_cursor(brs_vec2 at) {
  ImGui::SetCursorScreenPos(im(at));
}

brs_vec2 ui_room(void) {
  return plain(ImGui::GetContentRegionAvail());
}

void ui_same_line(double gap) {
  ImGui::SameLine(0, float(gap));
}

void ui_space(brs_vec2 size) {
  ImGui::Dummy(im(size));
}

// ---- Widgets

ui_item ui_area(const char *id, brs_vec2 size) {
  bool clicked = ImGui::InvisibleButton(id, ImMax(im(size), {1, 1}));
  bool hovered = ImGui::IsItemHovered();
  return {ui_last_box(),
          hovered,
          ImGui::IsItemActive(),
          ImGui::IsItemActivated(),
          clicked,
          hovered && ImGui::IsMouseDoubleClicked(0),
          hovered && ImGui::IsMouseClicked(1)};
}

brs_box ui_last_box(void) {
  return {plain(ImGui::GetItemRectMin()), plain(ImGui::GetItemRectMax())};
}

bool ui_is_hovered(void) {
  return ImGui::IsItemHovered();
}

bool ui_is_in_view(void) {
  return ImGui::IsItemVisible();
}

bool ui_was_left(void) {
  return ImGui::IsItemDeactivated();
}

void ui_text(ui_font font, ui_color color, const char *text) {
  ImGui::PushFont(im(font));
  ImGui::PushStyleColor(ImGuiCol_Text, im(color));
  ImGui::PushTextWrapPos(ImGui::GetCurrentWindow()->Flags & ImGuiWindowFlags_Tooltip ? TOOLTIP_WIDTH : 0);
  ImGui::TextUnformatted(meet(font, text));
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

bool ui_edit_text(const char *id, double width, char *text, size_t capacity, const char *hint) {
  ImGui::PushID(id);
  ImGui::SetNextItemWidth(float(width));
  meet(FONT_TEXT, text);
  bool changed = ImGui::InputTextWithHint("", hint, text, capacity);
  ImGui::PopID();
  return changed;
}

void ui_focus_next(void) {
  GImGui->InputTextState.ID = 0; // or a field that was used before keeps its cursor, and does not select its text
  ImGui::SetKeyboardFocusHere();
}

bool ui_edit_number(const char *id, double width, double *number, double per_point, const char *format) {
  ImGui::PushID(id);
  ImGui::SetNextItemWidth(float(width));
  bool changed = ImGui::DragScalar("", ImGuiDataType_Double, number, float(per_point), nullptr, nullptr, format);
  ImGui::PopID();
  return changed;
}

bool ui_edit_color(brs_color *color) {
  float channels[] = {color->r, color->g, color->b, color->a};
  ImGui::SetNextItemWidth(230);
  bool changed = ImGui::ColorPicker4("##color", channels,
                                     ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                         ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
  *color = {channels[0], channels[1], channels[2], channels[3]};
  return changed;
}

// ---- Drawing

void ui_push_clip(brs_box box) {
  ImGui::PushClipRect(im(box.min), im(box.max), true);
}

void ui_pop_clip(void) {
  ImGui::PopClipRect();
}

void ui_fill(brs_box box, ui_color color, double rounding) {
  canvas()->AddRectFilled(im(box.min), im(box.max), im(color), float(rounding));
}

void ui_fill_ramp(brs_box box, ui_color left, ui_color right) {
  canvas()->AddRectFilledMultiColor(im(box.min), im(box.max), im(left), im(right), im(right), im(left));
}

void ui_outline(brs_box box, ui_color color, double rounding, double thickness) {
  canvas()->AddRect(im(box.min), im(box.max), im(color), float(rounding), 0, float(thickness));
}

void ui_disc(brs_vec2 center, double radius, ui_color color) {
  canvas()->AddCircleFilled(im(center), float(radius), im(color), 24);
}

void ui_ring(brs_vec2 center, double radius, ui_color color, double thickness) {
  canvas()->AddCircle(im(center), float(radius), im(color), radius < 20 ? 24 : 128, float(thickness));
}

void ui_line(brs_vec2 from, brs_vec2 to, ui_color color, double thickness) {
  canvas()->AddLine(im(from), im(to), im(color), float(thickness));
}

void ui_polygon(const brs_vec2 *points, int count, ui_color color, double thickness) {
  ImDrawList *list = canvas();
  for (int i = 0; i < count; i++)
    list->PathLineTo(im(points[i]));
  if (thickness > 0)
    list->PathStroke(im(color), ImDrawFlags_Closed, float(thickness));
  else
    list->PathFillConvex(im(color));
}

static ImTextureID id_of(unsigned texture) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): an older backend takes a texture's name as a pointer
  return ImTextureID(uintptr_t(texture));
}

void ui_image_between(const brs_vec2 corners[4], unsigned texture) {
  canvas()->AddImageQuad(id_of(texture), im(corners[0]), im(corners[1]), im(corners[2]), im(corners[3]));
}

void ui_image(brs_box box, unsigned texture, bool bottom_up, ui_color tint) {
  canvas()->AddImage(id_of(texture), im(box.min), im(box.max), {0, float(bottom_up)}, {1, float(!bottom_up)}, im(tint));
}

void ui_write(brs_vec2 at, ui_font font, ui_color color, const char *text) {
  canvas()->AddText(im(font), size_of(font), im(at), im(color), meet(font, text));
}

brs_vec2 ui_measure(ui_font font, const char *text) {
  return plain(im(font)->CalcTextSizeA(size_of(font), FLT_MAX, 0, text));
}
