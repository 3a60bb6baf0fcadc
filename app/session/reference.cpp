#include "app/session/reference.h"

#include <algorithm>

#include "io/file/file_format.h"
#include "io/file/input_file.h"
#include "io/formats/npy_reader.h"
#include "io/source/open_source.h"
#include "io/tracks/other_tools.h"
#include "io/tracks/tracks_reader.h"

namespace ks::app {

std::shared_ptr<const ReferenceFile> read_reference(const std::filesystem::path& path,
                                                    const SourceInfo& clip) {
  ReferenceFile file{path, io::stamp_of(path)};
  const auto opened = io::open_shared(path);
  const std::string head = opened->head(256);
  const bool utf16 = head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
  const bool is_picture = io::format_of(*opened, path) != io::FileFormat::other;
  if (io::is_npy(head)) {
    file.values = io::read_npy(path);
  } else if (utf16 || io::may_be_imagej_rois(head) || (!is_picture && head.find('\0') == std::string::npos)) {
    file.warning = io::doubt_about_tracks(file.tracks.emplace(io::read_tracks(path, clip)), clip);
  } else {
    BufferPool pool;
    file.values = io::open_source(path)->read(0, Colour::as_stored, pool);
  }
  return std::make_shared<const ReferenceFile>(std::move(file));
}

ResolvedReference resolve_reference(const Reference& reference,
                                    const std::shared_ptr<const ReferenceFile>& loaded,
                                    const engine::Recipe& own) {
  const bool tracking = own.parameters.operation().tracks_points;
  if (loaded && loaded->tracks.has_value() == tracking)
    return {.file = loaded, .shift = reference.shift, .label = loaded->path.filename().string()};
  if (reference.chain.empty() || reference.chain.back().parameters.operation().tracks_points != tracking)
    return {};
  if (!std::all_of(reference.chain.begin(), reference.chain.end() - 1, std::mem_fn(&Stage::gives_picture)))
    return {};
  return {.recipes = engine::recipes_for(reference.chain, own.variant, own.convert_to_grey),
          .label = describe(reference.chain)};
}

}  // namespace ks::app
