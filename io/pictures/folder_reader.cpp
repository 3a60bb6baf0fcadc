#include <fmt/core.h>

#include <utility>

#include "io/dicom/series.h"
#include "io/file/image_folder.h"
#include "io/pictures/readers.h"
#include "io/source/frame_times.h"
#include "io/source/selection.h"
#include "io/source/warnings.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

// A file is opened anew each time, since a folder may hold more files than a program may keep open.
Pictures read_file(const fs::path& path, const Selection& selection, const std::stop_token& stop) {
  return read_pictures(path, open_shared(path), selection, stop);
}

// A picture that is damaged in part cannot be warned of in the middle of a clip, so it is refused.
Decoded first_frame(const Pictures& file, const fs::path& path, const std::stop_token& stop) {
  Decoded decoded = file.decode(0, stop);
  if (decoded.damaged) throw Error(fmt::format("{}: {}", path.string(), decoded.warning));
  return decoded;
}

// Adds the files after the first to the clip's count of frames, as far as they match the first.
void add_frames(SourceInfo& clip, const std::vector<fs::path>& files, const Selection& selection,
                const std::stop_token& stop) {
  bool has_clips = std::exchange(clip.frames, 1) > 1;
  for (std::size_t i = 1; i < files.size(); ++i) {
    throw_if_stopped(stop);
    try {
      const Pictures next = read_file(files[i], selection, stop);
      // A copy or a recording that was broken off leaves its last file incomplete.
      if (i + 1 == files.size()) first_frame(next, files[i], stop);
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

// One frame from each file.
Pictures join_files(std::vector<fs::path> files, const Selection& selection, const std::stop_token& stop) {
  Pictures clip = read_file(files.front(), selection, stop);
  clip.info.frames_per_second = 0;
  clip.info.frame_seconds.clear();
  clip.decode_grey = nullptr;
  add_frames(clip.info, files, selection, stop);
  clip.decode = [files = std::move(files), info = clip.info, selection](int frame,
                                                                        const std::stop_token& token) {
    const Pictures file = read_file(files[frame], selection, token);
    if (!still_fits(file.info, info))
      throw Error(fmt::format("{}: it has changed; open the folder again", files[frame].string()));
    return frame == 0 ? file.decode(0, token) : first_frame(file, files[frame], token);
  };
  return clip;
}

std::vector<fs::path> dicom_files_among(const std::vector<fs::path>& files, const std::stop_token& stop) {
  std::vector<fs::path> found;
  for (const fs::path& path : files) {
    throw_if_stopped(stop);
    try {
      if (format_of(InputFile(path), path) == FileFormat::dicom) found.push_back(path);
    } catch (const Error&) {
      continue;  // the file is reported where it is read
    }
  }
  return found;
}

bool are_mostly(const std::vector<fs::path>& some, const std::vector<fs::path>& all) {
  return !some.empty() && 2 * some.size() >= all.size();
}

Pictures read_series(const fs::path& folder, const std::vector<fs::path>& files, const Selection& selection,
                     const std::stop_token& stop) {
  std::vector<std::string> warnings;
  const std::vector<DicomSeries> all = sort_into_series(files, warnings, stop);
  if (all.empty())
    throw Error(fmt::format("{}: its DICOM files hold no pictures; open the folder below it that does",
                            folder.string()));
  const DicomSeries& series =
      all[naming_file(folder, [&] { return chosen_index(selection.series, all.size(), "series"); })];
  Pictures clip = series.files.size() == 1 ? read_file(series.files.front(), {}, stop)
                                           : join_files(series.files, {}, stop);
  if (series.files.size() > 1 && clip.info.frames > 1) {
    std::vector<double> seconds = series.seconds;
    seconds.resize(std::min<std::size_t>(seconds.size(), clip.info.frames));
    if (!set_frame_times(clip.info, std::move(seconds))) clip.info.frames_per_second = series.stated_rate;
  }
  for (const DicomSeries& each : all) clip.info.series_names.push_back(each.name);
  std::ranges::move(warnings, std::back_inserter(clip.info.warnings));
  return clip;
}

}  // namespace

Pictures read_folder(const fs::path& folder, const Selection& selection, const std::stop_token& stop) {
  const std::vector<fs::path> files = images_in(folder, stop);
  if (files.empty())
    throw Error(fmt::format("{}: this folder holds no images; name a file, or the folder that holds them",
                            folder.string()));
  const std::vector<fs::path> dicom = dicom_files_among(files, stop);
  const bool is_dicom = are_mostly(dicom, files);
  const bool is_series = is_dicom && !selection.stored_order;
  Pictures clip =
      is_series ? read_series(folder, dicom, selection, stop) : join_files(files, selection, stop);
  if (is_dicom && !is_series) clip.info.warnings.emplace_back(stored_order_warning);
  clip.info.format = "folder of " + clip.info.format;
  if (is_series && dicom.size() < files.size())
    clip.info.warnings.push_back(fmt::format("only its DICOM files are used, and not its {} other images",
                                             files.size() - dicom.size()));
  if (const std::string doubt = is_series ? "" : doubt_about_order(files); !doubt.empty())
    clip.info.warnings.push_back(doubt);
  return clip;
}

std::vector<std::string> images_chosen(const fs::path& folder, Selection& selection) {
  const std::vector<fs::path> files = selection.series ? images_in(folder, {}) : std::vector<fs::path>();
  const std::vector<fs::path> dicom = dicom_files_among(files, {});
  std::vector<std::string> warnings;
  const std::vector<DicomSeries> all =
      are_mostly(dicom, files) ? sort_into_series(dicom, warnings, {}) : std::vector<DicomSeries>();
  if (all.empty()) return images_below(folder);
  const int index = naming_file(folder, [&] { return chosen_index(selection.series, all.size(), "series"); });
  selection.series.reset();
  std::vector<std::string> names;
  for (const fs::path& file : all[index].files) names.push_back(file.filename().string());
  return names;
}

}  // namespace ks::io
