#pragma once

#include "ui/model/scene.h"

namespace ks::ui {

enum class ExportKind : std::uint8_t {
  picture,
  picture_with_overlays,
  values,
  descriptors,
  clip,
  details,
  found_boxes,
  own_boxes,
  scribbles,
  model,
  precision,
  classification,
  start_points,
  tracks,
  napari,
  deeplabcut,
  rodinia,
  scores,
  measurements,
  beats,
  report,
  distances,
  overlay_clip,
  runs,
  comparison,
  sweep
};

struct ExportChoice {
  ExportKind kind;
  const char* title;
  const char* file_name;        // the suggested name, with the usual extension
  std::string_view extensions;  // each followed by a space
  bool (*applies)(const Scene&);
  bool (*ready)(const Scene&);
};

// All exports, in the order of the menu.
std::span<const ExportChoice> export_choices();
const ExportChoice& export_choice(ExportKind kind);
// All files that an export to that path writes.
std::vector<std::filesystem::path> exported_files(ExportKind kind, const std::filesystem::path& path);

}  // namespace ks::ui
