#include "io/source/selection.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace ks::io {

int chosen_index(std::optional<int> wanted, std::size_t count, std::string_view what) {
  const int index = wanted.value_or(0);
  if (index == 0 || static_cast<std::size_t>(index) < count) return index;
  if (count <= 1) throw Error(fmt::format("it has no {0} to choose; leave --{0} out", what));
  throw Error(
      fmt::format("there is no {} {}; they count from 0, and the last is {}", what, index, count - 1));
}

std::string slice_name(std::size_t index, std::size_t count) {
  return fmt::format("slice {} of {}", index + 1, count);
}

int planes_per_frame(const SourceInfo& clip) {
  const std::string first = clip.series_names.empty() ? "" : clip.series_names.front();
  const int slices = std::clamp(parse_integer(first.substr(first.rfind(' ') + 1)).value_or(1), 1,
                                std::max(static_cast<int>(clip.series_names.size()), 1));
  return (first.ends_with(slice_name(0, slices)) ? slices : 1) *
         std::max(static_cast<int>(clip.channel_names.size()), 1);
}

void report_selection(SourceInfo& info, const Selection& selection) {
  const auto report = [&](std::optional<int> wanted, const std::vector<std::string>& names,
                          std::string_view one, std::string_view many) {
    chosen_index(wanted, names.size(), one);
    if (wanted || names.size() < 2) return;
    info.warnings.push_back(fmt::format("it holds {} {}, and the first{} is used {}{}", names.size(), many,
                                        names.front().empty() ? "" : " (" + names.front() + ")",
                                        choice_advice, one));
  };
  report(selection.series, info.series_names, "series", "series");
  report(selection.channel, info.channel_names, "channel", "channels");
}

}  // namespace ks::io
