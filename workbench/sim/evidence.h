#pragma once

#include <map>

#include "workbench/model/report.h"

namespace ks::workbench {

// What the simulator has seen of one fault: its first case, and how many there are.
struct Evidence {
  FindingKind kind{};
  int line = 0;
  ThreadId thread{};
  Access access = Access::load;
  int bytes = 0;
  std::int64_t offset =
      0;               // in the array; for a barrier, the number of other threads; for a loop, its budget
  int other_line = 0;  // of the other thread, or where an unset value is used
  ThreadId other_thread{};
  Access other_access = Access::load;
  ArrayInfo array{};  // without a name if the fault has none
  std::uint64_t count = 1;
};

class EvidenceLog {
 public:
  // Counts a case. If it is the first of its lines and array, this returns its entry, for the caller to fill
  // in.
  Evidence* count(FindingKind kind, int line, int other_line, std::uint32_t array, std::uint64_t cases = 1) {
    const Key key{kind, std::min(line, other_line), std::max(line, other_line), array};
    if (last_ == nullptr || key != last_key_) {
      const auto [entry, is_new] = entries_.try_emplace(key);
      last_key_ = key;
      last_ = &entry->second;
      if (is_new) return &(*last_ = {.kind = kind, .line = line, .other_line = other_line, .count = cases});
    }
    last_->count += cases;
    return nullptr;
  }

  void add_to(std::vector<Evidence>& all) const {
    for (const auto& [key, evidence] : entries_) all.push_back(evidence);
  }

 private:
  using Key = std::tuple<FindingKind, int, int, std::uint32_t>;

  std::map<Key, Evidence> entries_;
  Key last_key_;
  Evidence* last_ = nullptr;
};

}  // namespace ks::workbench
