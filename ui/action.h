#pragma once

#include <variant>

#include "ui/scene.h"

// What the user did.
namespace ks::ui {

struct SetControls {
  Controls controls;
};

// With `any`, the extension tells start points and benchmarks from pictures and clips.
enum class FileKind : std::uint8_t { any, points, benchmark };

struct OpenFiles {
  std::vector<std::filesystem::path> paths;
  FileKind kind = FileKind::any;
};

struct OpenSample {
  std::size_t index;
};

struct PlaceRings {
  WallRings rings;
  bool track;
};

enum class Compare : std::uint8_t { variants, sizes, bundled, stop };

struct ExportTimings {
  std::filesystem::path path;
  bool comparison;  // else the runs of the timing graph
};

struct DismissNotice {};
struct Quit {};

using Action =
    std::variant<SetControls, OpenFiles, OpenSample, PlaceRings, Compare, ExportTimings, DismissNotice, Quit>;

}  // namespace ks::ui
