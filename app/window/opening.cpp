#include "app/window/opening.h"

#include <fmt/core.h>

#include "io/benchmark_file.h"
#include "io/input_file.h"
#include "io/open_source.h"
#include "io/output_file.h"

namespace ks::app {
namespace {

ui::FileKind kind_by_extension(const std::filesystem::path& path) {
  const std::string extension = io::extension_of(path);
  if (extension == ".csv" || extension == ".tsv" || extension == ".txt") return ui::FileKind::points;
  return extension == ".json" ? ui::FileKind::benchmark : ui::FileKind::any;
}

}  // namespace

FilesToOpen sort_by_kind(const ui::OpenFiles& files) {
  FilesToOpen sorted;
  for (const std::filesystem::path& path : files.paths) {
    const ui::FileKind kind = files.kind == ui::FileKind::any ? kind_by_extension(path) : files.kind;
    std::filesystem::path* place = &sorted.source;
    if (kind == ui::FileKind::points) place = &sorted.points;
    if (kind == ui::FileKind::benchmark) place = &sorted.benchmark;
    if (!place->empty())
      throw Error("one picture or clip can be open at a time; drop one, with its start points if you like");
    *place = path;
  }
  return sorted;
}

OpenedFiles open_files(const FilesToOpen& files, const std::optional<ui::OpenedFile>& current,
                       const std::stop_token& stop) {
  OpenedFiles opened{.path = files.source};
  if (!files.source.empty()) opened.source = io::open_source(files.source, stop);
  if (!files.points.empty()) {
    SourceInfo clip;
    if (current) clip = current->info;
    if (opened.source) clip = opened.source->info();
    if (clip.frames < 2)
      throw Error(fmt::format("{}: start points need a clip; open that first", files.points.string()));
    opened.points = io::read_start_points(files.points, clip.size);
  }
  if (!files.benchmark.empty()) opened.benchmark = io::read_benchmark(files.benchmark);
  return opened;
}

}  // namespace ks::app
