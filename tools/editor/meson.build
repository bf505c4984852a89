# Documents, their history and their preview: all of the editor that needs no window.
model_dep = declare_dependency(
  dependencies: [common_dep, import_dep, new_dep],
  link_with: static_library('editor_model',
    'model/catalog.c', 'model/model.c', 'model/disk.c', 'model/events.c', 'model/fields.c', 'model/ini.c',
    'model/lanes.c', 'model/list.c', 'model/parts.c', 'model/playback.c', 'model/preview.c', 'model/sections.c',
    'model/clipboard.c', 'model/create.c', 'model/cuts.c', 'model/hits.c', 'model/idle.c',
    'model/inputs.c', 'model/pictures.c', 'model/recovery.c', 'model/uses.c',
    'model/validation.c', 'model/contours.c', 'model/watch.c', 'model/workspace.c',
    dependencies: [common_dep, import_dep, new_dep]))

add_languages('cpp', native: false)
editor_uses = [model_dep, export_dep, dependency('glfw3', version: '>= 3.3')]
imgui_binding = static_library('imgui_binding', 'ui/ui.cpp',
  include_directories: [tools_include, public_include],
  dependencies: [dependency('imgui', include_type: 'system'), dependency('glfw3')])
editor_dep = declare_dependency(
  dependencies: editor_uses,
  link_with: static_library('editor',
    'actions.c', 'app.c', 'editor.c', 'scene.c', 'settings.c', 'thumbnails.c',
    'dialogs/dialogs.c', 'dialogs/export.c', 'dialogs/file.c', 'dialogs/new.c', 'dialogs/shortcuts.c',
    'dialogs/crop.c', 'dialogs/new_effect.c', 'dialogs/recover.c',
    'panels/browser.c', 'panels/handles.c', 'panels/hits.c', 'panels/inspect_effect.c', 'panels/inspect_events.c',
    'panels/inspect_inputs.c', 'panels/inspect_parts.c', 'panels/inspect_ship.c', 'panels/inspector.c', 'panels/markers.c', 'panels/menu.c',
    'panels/overlays.c', 'panels/problems.c', 'panels/timeline.c', 'panels/transport.c', 'panels/values.c',
    'panels/viewport.c', 'panels/curve.c', 'panels/cuts.c', 'panels/section_handles.c', 'panels/picture_field.c',
    'ui/stops.c', 'ui/theme.c', 'ui/widgets.c', 'ui/window.c',
    link_with: imgui_binding,
    dependencies: editor_uses))
