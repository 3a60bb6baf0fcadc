#pragma once

#include <array>
#include <optional>

#include "core/image/buffer.h"
#include "workbench/model/array_info.h"

// What the simulator finds out about a kernel.
namespace ks::workbench {

inline constexpr int warp_size = 32;
inline constexpr int sector_bytes = 32;
inline constexpr int bank_count = 32;
inline constexpr int bank_bytes = 4;

// Where a line's mean counts as slow. Correct textbook code is not ideal either.
inline constexpr double slow_sectors = 8;
inline constexpr double slow_sector_waste = 4;
inline constexpr double slow_conflict_degree = 3;
inline constexpr double slow_lanes_per_address = 4;
inline constexpr double slow_active_share = 0.75;

enum class Severity : std::uint8_t { error, slow, note };

enum class FindingKind : std::uint8_t {
  out_of_bounds,
  misaligned,
  shared_race,
  global_race,
  divergent_barrier,
  skipped_barrier,
  uninitialised_read,
  endless_loop,
  failed_assertion,
  uncoalesced,
  bank_conflict,
  atomic_contention,
  divergence,
  same_value_write,
  warp_synchronous,
  unwritten_output
};
inline constexpr int finding_kinds = 16;

// "out-of-bounds", for scripts, and "Out of bounds", for people.
std::string_view name_of(FindingKind kind);
std::string_view title_of(FindingKind kind);
Severity severity_of(FindingKind kind);
std::string_view name_of(Severity severity);

inline std::uint16_t bit_of(FindingKind kind) {
  return static_cast<std::uint16_t>(1U << static_cast<unsigned>(kind));
}

struct Dim3 {
  std::uint32_t x = 1;
  std::uint32_t y = 1;
  std::uint32_t z = 1;

  std::uint64_t count() const { return std::uint64_t{x} * y * z; }
  // The place of the one with that number, where x runs fastest.
  Dim3 place_of(std::uint32_t number) const { return {number % x, number / x % y, number / x / y}; }
  // "(3, 5)", with as many axes as are in use.
  std::string place_text(std::uint32_t number) const;
  // "16 × 16".
  std::string text() const;
  bool operator==(const Dim3&) const = default;
};

// One launch of a run.
struct Pass {
  std::string kernel{};
  int line = 0;  // of its //@ launch, or else of the kernel
  Dim3 grid{};
  Dim3 block{};
  std::uint32_t dynamic_shared_bytes = 0;
  bool in_order = false;    // its blocks depend on each other, so the simulator runs them one after the other
  double active_share = 1;  // of its warps' lanes, over all instructions

  std::uint64_t threads() const { return grid.count() * block.count(); }
};

// A thread of a run. Blocks and threads are numbered with x running fastest.
struct ThreadId {
  int pass = 0;
  std::uint32_t block = 0;
  std::uint32_t thread = 0;

  auto operator<=>(const ThreadId&) const = default;
};

struct Finding {
  FindingKind kind{};
  std::vector<int> lines{};
  std::string what{};  // one sentence each
  std::string cure{};
  std::optional<ThreadId> thread{};  // the one that `what` names, or one that has the cost
  std::optional<Size> only_at{};     // a picture size at which alone it shows

  Severity severity() const { return severity_of(kind); }
  std::string message() const { return what + ' ' + cure; }
};

// Means over the requests of one line to one kind of memory. A request is one instruction of one warp.
struct AccessCost {
  int line = 0;
  Space space = Space::global;
  Access access = Access::load;
  std::uint64_t requests = 0;
  std::uint64_t lanes = 0;  // of all requests
  double sectors = 0;       // of global memory
  double fewest_sectors = 0;
  double conflict_degree = 0;    // of shared memory
  double lanes_per_address = 0;  // of atomics, on the busiest address
  std::string array{};
};

struct LineActivity {
  int line = 0;
  std::uint64_t instructions = 0;  // of warps
  double active_share = 1;         // of the lanes that those warps have
};

struct Report {
  std::vector<Pass> passes{};
  std::vector<Finding> findings{};  // errors first
  std::vector<AccessCost> accesses{};
  std::vector<LineActivity> lines{};
  // For each pixel, as u16, the bits of the kinds of finding that its threads have. A thread's pixels are
  // those of `out` that it writes, or else the first of `in` that it reads.
  Buffer output_marks{};
  Buffer input_marks{};
  Buffer writers{};       // for each pixel of `out`, as u32: see `writer_of`
  std::string printed{};  // by printf
  bool stopped = false;   // by an endless loop or an assertion, so there is no picture and no cost

  bool has(Severity severity) const;
  // The thread that wrote that pixel of `out` last.
  std::optional<ThreadId> writer_of(int x, int y) const;
};

}  // namespace ks::workbench
