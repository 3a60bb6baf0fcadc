#include "workbench/model/report.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::workbench {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, finding_kinds> kind_names{{
    {"out-of-bounds", "Out of bounds"},
    {"misaligned", "Misaligned address"},
    {"shared-race", "Race in shared memory"},
    {"global-race", "Race in global memory"},
    {"divergent-barrier", "Divergent barrier"},
    {"skipped-barrier", "Skipped barrier"},
    {"uninitialised-read", "Uninitialised read"},
    {"endless-loop", "Endless loop"},
    {"failed-assertion", "Failed assertion"},
    {"uncoalesced", "Uncoalesced access"},
    {"bank-conflict", "Bank conflict"},
    {"atomic-contention", "Atomic contention"},
    {"divergence", "Divergence"},
    {"same-value-write", "Same value written twice"},
    {"warp-synchronous", "Warp-synchronous code"},
    {"unwritten-output", "Unwritten output"},
}};

int axes_in_use(const Dim3& size) {
  if (size.z > 1) return 3;
  return size.y > 1 ? 2 : 1;
}

}  // namespace

std::string_view name_of(FindingKind kind) {
  return kind_names[static_cast<int>(kind)].first;
}

std::string_view title_of(FindingKind kind) {
  return kind_names[static_cast<int>(kind)].second;
}

Severity severity_of(FindingKind kind) {
  if (kind < FindingKind::uncoalesced) return Severity::error;
  return kind < FindingKind::same_value_write ? Severity::slow : Severity::note;
}

std::string_view name_of(Severity severity) {
  constexpr std::array names{"error", "slow", "note"};
  return names[static_cast<int>(severity)];
}

std::string Dim3::place_text(std::uint32_t number) const {
  if (axes_in_use(*this) == 1) return std::to_string(number);
  const Dim3 place = place_of(number);
  const std::array all{place.x, place.y, place.z};
  return fmt::format("({})", fmt::join(all.begin(), all.begin() + axes_in_use(*this), ", "));
}

std::string Dim3::text() const {
  const std::array all{x, y, z};
  return fmt::to_string(fmt::join(all.begin(), all.begin() + axes_in_use(*this), " × "));
}

bool Report::has(Severity severity) const {
  return std::ranges::count(findings, severity, &Finding::severity) > 0;
}

// Threads are numbered from 1 through all passes, and 0 means unwritten.
std::optional<ThreadId> Report::writer_of(int x, int y) const {
  if (!writers || !writers.view<const std::uint32_t>().contains(x, y)) return std::nullopt;
  std::uint64_t number = writers.view<const std::uint32_t>()(x, y);
  if (number-- == 0) return std::nullopt;
  for (int pass = 0; pass < std::ssize(passes); number -= passes[pass++].threads()) {
    const std::uint64_t per_block = passes[pass].block.count();
    if (number < passes[pass].threads())
      return ThreadId{pass, static_cast<std::uint32_t>(number / per_block),
                      static_cast<std::uint32_t>(number % per_block)};
  }
  return std::nullopt;
}

}  // namespace ks::workbench
