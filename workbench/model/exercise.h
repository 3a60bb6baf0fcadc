#pragma once

#include <algorithm>

#include "core/document/document.h"
#include "workbench/model/report.h"

namespace ks::workbench {

// What an exercise can put a limit on. The names are those of its file.
enum class Measure : std::uint8_t {
  sectors_per_request,
  bank_conflict_degree,
  lanes_per_address,
  global_loads_per_pixel,
  global_atomics_per_pixel,
  idle_lanes_percent
};
inline constexpr std::array<std::string_view, 6> measure_names{
    "sectors_per_request",    "bank_conflict_degree",     "lanes_per_address",
    "global_loads_per_pixel", "global_atomics_per_pixel", "idle_lanes_percent"};

// Such as "Sectors per request".
std::string_view words_for(Measure measure);
// Of the worst line or pass, or of all lines for those per pixel.
double measure_of(const Report& report, Measure measure, Size picture);

struct Exercise {
  std::string title{};
  std::string task{};
  KernelFile starter{};
  std::filesystem::path picture{};
  // What the answer's picture must equal: a kernel or a built-in operation.
  Chain right{};
  bool grey = true;  // whether a built-in operation gets the picture in grey
  double within = 0;
  std::vector<Size> sizes{};                             // the costs are taken at the first
  std::vector<std::map<std::string, double>> sliders{};  // settings to try; the costs are taken at the first
  std::map<Measure, double> limits{};
};

// How an answer has done.
struct Verdict {
  struct Check {
    std::string name;  // a column of the marks
    std::string title;
    bool passed = false;
    std::string detail{};
    std::optional<double> value{};  // of a cost
  };

  std::vector<Check> checks{};

  bool passed() const { return std::ranges::all_of(checks, &Check::passed); }
};

}  // namespace ks::workbench
