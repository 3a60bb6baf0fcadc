#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/image/shape.h"

// How a run divided its work.
namespace ks {

// What one pass on the CPU works through.
struct Rows {
  std::string pass;
  int count = 0;
  int height = 1;  // px of the picture in each row; 0 if the rows are tracked points
  int halo = 0;    // px that a band also reads above and below itself

  static Rows of_points(std::string pass, std::size_t points) {
    return {std::move(pass), static_cast<int>(points), 0};
  }
  bool operator==(const Rows&) const = default;
};

// The first of `rows` that a band takes. Band `bands` gives the end.
inline int band_start(int band, int bands, int rows) {
  return static_cast<int>(std::int64_t{band} * rows / bands);
}

// The rows of one pass, split into one band for each thread.
struct Bands {
  Rows rows;
  int count = 1;

  bool operator==(const Bands&) const = default;
};

// The picture, cut into pieces from its top left corner. In reading order, each block takes `per_block` of
// them, and after the last block the first has its turn again.
struct Tiling {
  double width = 0;  // px of a piece, which may end within an RGB pixel; 0 if the work is not the picture's
  double height = 0;
  Size count{};
  Size halo{};  // px that a piece also reads on each side
  int per_block = 1;

  bool operator==(const Tiling&) const = default;
};

// A kernel's use of the GPU, as the CUDA runtime reports it.
struct KernelFigures {
  int registers = 0;        // of a thread
  int shared_bytes = 0;     // of a block, in all
  int resident_blocks = 0;  // blocks that fit a multiprocessor at once
  double occupancy = 0;     // the share of a multiprocessor's warps that the resident blocks fill

  bool operator==(const KernelFigures&) const = default;
};

struct Launch {
  std::string kernel;
  Size grid;
  Size block;
  int shared_bytes = 0;  // the dynamic shared memory that the launch asks for
  Tiling tiling{};
  std::optional<KernelFigures> figures{};  // missing if the launch was only planned
  int declared_shared_bytes = 0;           // of the kernel's own arrays, for a plan that has no figures

  int threads() const { return block.width * block.height; }
  int blocks() const { return grid.width * grid.height; }
  bool operator==(const Launch&) const = default;
};

// The passes of one run, in order: bands on the CPU, or launches on the GPU. The other list is empty.
struct Schedule {
  std::vector<Bands> bands{};
  std::vector<Launch> launches{};

  int passes() const { return static_cast<int>(bands.size() + launches.size()); }
  bool operator==(const Schedule&) const = default;
};

// A rectangle of the picture, in px from its top left corner.
struct Footprint {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  bool operator==(const Footprint&) const = default;
};

// The band or the block that takes a pixel, if any does. Blocks count in reading order.
std::optional<int> owner_at(const Bands& bands, int y);
std::optional<int> owner_at(const Launch& launch, int x, int y);
// The part of the picture that a band or a block takes, without the halo. A block's part may reach past the
// picture, where its threads idle.
Footprint footprint_of(const Bands& bands, int band, int picture_width);
std::vector<Footprint> footprints_of(const Launch& launch, int block);

inline constexpr int max_block_threads = 1024;
// Throws UsageError unless `block` is a shape that CUDA allows, or 0x0.
void check_cuda_block(Size block);

struct Variant;
class Parameters;
// The launches on an input of that shape, worked out with no GPU. Empty unless the variant takes a block
// shape. Throws Error if the input or the block does not suit.
Schedule planned_schedule(const Variant& variant, const Parameters& parameters, const Shape& input,
                          Size block);

// The block shapes that are offered and swept, from too few threads to the most, with tall ones to compare.
std::vector<Size> common_blocks();

// One row of a sweep over block shapes.
struct BlockTrial {
  Size block;
  double milliseconds = 0;
  double occupancy = 0;   // the lowest among the launches of that shape
  std::string problem{};  // why this shape could not run; empty if it ran
};

// While a recording exists, the kernels and trackers on its thread report their passes to it. It is per
// thread, like their CUDA stream, so with no recording a pass costs one test of a pointer.
class ScheduleRecording {
 public:
  using AskRuntime = std::function<KernelFigures(const Launch&)>;

  ScheduleRecording();
  ScheduleRecording(const ScheduleRecording&) = delete;
  ScheduleRecording& operator=(const ScheduleRecording&) = delete;
  ~ScheduleRecording();

  // The calling thread's recording, or null.
  static ScheduleRecording* current();

  void add(const Bands& bands) { schedule_.bands.push_back(bands); }
  void add(const Launch& launch, AskRuntime ask);
  // Returns the schedule. The CUDA runtime is asked for the kernels' figures only now, so that asking does
  // not count in the time of the run.
  Schedule finish() const;

 private:
  ScheduleRecording* outer_;
  Schedule schedule_;
  std::vector<AskRuntime> questions_;  // one for each launch
};

}  // namespace ks
