#include <fmt/core.h>

#include <utility>

#include "io/file/image_folder.h"
#include "io/pictures/readers.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

// A file is opened anew each time, since a folder may hold more files than a program may keep open.
Pictures read_file(const fs::path& path, const std::stop_token& stop) {
  return read_pictures(path, open_shared(path), stop);
}

// Adds the files after the first to the clip's count of frames, as far as they match the first.
void add_frames(SourceInfo& clip, const std::vector<fs::path>& files, const std::stop_token& stop) {
  bool has_clips = std::exchange(clip.frames, 1) > 1;
  for (std::size_t i = 1; i < files.size(); ++i) {
    throw_if_stopped(stop);
    try {
      const Pictures next = read_file(files[i], stop);
      // A copy or a recording that was broken off leaves its last file incomplete.
      if (i + 1 == files.size()) next.decode(0, stop);
      if (!extend_clip(clip, next.info, files[i].filename().string())) break;
      has_clips |= next.info.frames > 1;
    } catch (const Error& error) {
      clip.warnings.push_back(fmt::format("the clip ends before {}", error.what()));
      break;
    }
  }
  if (has_clips)
    clip.warnings.emplace_back(
        "only the first frame of each file is used; open a file to get all of its frames");
}

}  // namespace

Pictures read_folder(const fs::path& folder, const std::stop_token& stop) {
  std::vector<fs::path> files = images_in(folder, stop);
  if (files.empty())
    throw Error(fmt::format("{}: this folder holds no images; name a file, or the folder that holds them",
                            folder.string()));
  Pictures clip = read_file(files.front(), stop);
  clip.info.format = "folder of " + clip.info.format;
  clip.info.frames_per_second = 0;
  clip.info.frame_seconds.clear();
  add_frames(clip.info, files, stop);
  clip.decode = [files = std::move(files), info = clip.info](int frame, const std::stop_token& token) {
    const Pictures file = read_file(files[frame], token);
    if (!still_fits(file.info, info))
      throw Error(fmt::format("{}: it has changed; open the folder again", files[frame].string()));
    return file.decode(0, token);
  };
  return clip;
}

}  // namespace ks::io
