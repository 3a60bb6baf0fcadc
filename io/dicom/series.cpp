#include "io/dicom/series.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/base/numbers.h"
#include "io/dicom/calibration.h"
#include "io/dicom/decoder.h"
#include "io/source/selection.h"

namespace ks::io {
namespace {

// What places one file in its series.
struct Instance {
  std::filesystem::path path;
  std::size_t listed;  // its place in the order of the names
  std::string description;
  double series_number;
  double number;
  double depth;                     // along the slice's normal, in millimetres
  std::optional<double> triggered;  // seconds after the heart's R wave
  std::optional<double> acquired;   // seconds after midnight
  double stated_rate;
  bool is_clip;
};

using Instances = std::vector<Instance>;

double depth_of(const DicomElements& elements) {
  const std::vector<double> at = elements.numbers(DicomTag::position);
  std::vector<double> axes = elements.numbers(DicomTag::orientation);
  if (axes.size() != 6) axes = {1, 0, 0, 0, 1, 0};
  double depth = 0;
  for (std::size_t i = 0; i < 3 && at.size() == 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    depth += at[i] * (axes[j] * axes[3 + k] - axes[k] * axes[3 + j]);
  }
  return std::isfinite(depth) ? depth : 0;
}

// A time is written as HHMMSS.FFFFFF, and may end after any part. Old files put colons between the parts.
std::optional<double> seconds_of_day(std::string text) {
  std::erase(text, ':');
  if (text.size() == 2 || text.size() == 4) text.resize(6, '0');
  const double time = parse_real(text).value_or(-1);
  if (time < 0) return std::nullopt;
  return 3600 * std::floor(time / 10000) + 60 * std::fmod(std::floor(time / 100), 100) + std::fmod(time, 100);
}

Instance instance_of(const std::filesystem::path& path, std::size_t listed, const DicomElements& elements) {
  Instance instance{path,
                    listed,
                    std::string(elements.text(DicomTag::series_description)),
                    elements.number(DicomTag::series_number, 0),
                    elements.number(DicomTag::instance_number, 0),
                    depth_of(elements),
                    std::nullopt,
                    seconds_of_day(std::string(elements.text(DicomTag::acquisition_time))),
                    stated_rate(elements),
                    elements.number(DicomTag::frames, 1) > 1};
  if (const std::vector<double> time = elements.numbers(DicomTag::trigger_time); !time.empty())
    instance.triggered = time.front() / 1000;
  // The description's character set varies, and only ASCII is the same in all.
  std::ranges::replace_if(
      instance.description, [](unsigned char letter) { return letter < ' ' || letter > '~'; }, '?');
  return instance;
}

// Whether each instance has a time of that kind, and no two the same.
bool are_timed_by(const Instances& instances, std::optional<double> Instance::* time) {
  std::set<std::optional<double>> times;
  for (const Instance& instance : instances) times.insert(instance.*time);
  return times.size() == instances.size() && !times.contains(std::nullopt);
}

// Gives the instances of one slice one depth. Scanners round a slice's position differently from file to
// file.
void level_slices(Instances& instances) {
  constexpr double tolerance = 0.03;
  std::ranges::sort(instances, {}, &Instance::depth);
  double previous = instances.front().depth;
  double slice = previous;
  for (Instance& instance : instances) {
    if (instance.depth - previous > tolerance) slice = instance.depth;
    previous = std::exchange(instance.depth, slice);
  }
}

DicomSeries in_order(Instances instances, bool is_one_slice, std::string name) {
  const auto time =
      are_timed_by(instances, &Instance::triggered) ? &Instance::triggered : &Instance::acquired;
  const bool timed = is_one_slice && are_timed_by(instances, time);
  std::ranges::sort(instances, {}, [&](const Instance& each) {
    return std::tuple(each.depth, timed && time == &Instance::triggered ? 0 : each.number,
                      timed ? (each.*time).value_or(0) : 0, each.listed);
  });
  DicomSeries series{.name = std::move(name), .stated_rate = instances.front().stated_rate};
  for (const Instance& instance : instances) {
    series.files.push_back(instance.path);
    if (timed) series.seconds.push_back((instance.*time).value_or(0));
  }
  return series;
}

void add_series(std::vector<DicomSeries>& all, Instances instances) {
  const Instance& first = instances.front();
  std::string name = first.is_clip ? first.path.filename().string() : first.description;
  if (name.empty()) name = fmt::format("from {}", first.path.filename().string());
  level_slices(instances);
  std::map<double, Instances> slices;
  for (const Instance& instance : instances) slices[instance.depth].push_back(instance);
  if (slices.size() == 1 || 2 * slices.size() > instances.size()) {
    all.push_back(in_order(instances, slices.size() == 1, name));
    return;
  }
  std::size_t index = 0;
  for (const auto& [depth, slice] : slices)
    all.push_back(in_order(slice, true, name + ", " + slice_name(index++, slices.size())));
}

}  // namespace

std::vector<DicomSeries> sort_into_series(std::span<const std::filesystem::path> files,
                                          std::vector<std::string>& warnings, const std::stop_token& stop) {
  std::map<std::tuple<std::string, int, int, std::filesystem::path>, std::size_t> group_of;
  std::vector<Instances> groups;
  std::vector<std::string> failures;
  for (const std::filesystem::path& path : files) {
    try {
      const DicomHeader header = naming_file(path, [&] { return read_dicom_header(InputFile(path), stop); });
      const DicomElements& elements = header.elements;
      if (elements.as_int(DicomTag::rows) == 0) continue;
      Instance instance = instance_of(path, &path - files.data(), elements);
      const auto [group, is_new] =
          group_of.try_emplace({std::string(elements.text(DicomTag::series)), elements.as_int(DicomTag::rows),
                                elements.as_int(DicomTag::columns), instance.is_clip ? path : ""},
                               groups.size());
      if (is_new) groups.emplace_back();
      groups[group->second].push_back(std::move(instance));
    } catch (const Error& error) {
      failures.emplace_back(error.what());
    }
  }
  if (groups.empty() && !failures.empty()) throw Error(failures.front());
  if (!failures.empty())
    warnings.push_back(fmt::format("{} of its files cannot be read, so frames may be missing: {}",
                                   failures.size(), failures.front()));
  std::ranges::sort(groups, {}, [](const Instances& group) {
    return std::pair(group.front().series_number, group.front().listed);
  });
  std::vector<DicomSeries> all;
  for (Instances& group : groups) add_series(all, std::move(group));
  return all;
}

}  // namespace ks::io
