#include "core/op/schedule.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/op/variant.h"

namespace ks {
namespace {

ScheduleRecording*& innermost_recording() {
  thread_local ScheduleRecording* recording = nullptr;
  return recording;
}

}  // namespace

std::optional<int> owner_at(const Bands& bands, int y) {
  if (bands.rows.height == 0 || y < 0) return std::nullopt;
  for (int band = 0; band < bands.count; ++band) {
    if (y / bands.rows.height < band_start(band + 1, bands.count, bands.rows.count)) return band;
  }
  return std::nullopt;
}

std::optional<int> owner_at(const Launch& launch, int x, int y) {
  const Tiling& tiling = launch.tiling;
  if (tiling.width == 0 || x < 0 || y < 0) return std::nullopt;
  const int column = static_cast<int>((x + 0.5) / tiling.width);
  const int row = static_cast<int>((y + 0.5) / tiling.height);
  if (column >= tiling.count.width || row >= tiling.count.height) return std::nullopt;
  return (row * tiling.count.width + column) / tiling.per_block % launch.blocks();
}

Footprint footprint_of(const Bands& bands, int band, int picture_width) {
  const auto edge = [&](int index) {
    return 1.0 * bands.rows.height * band_start(index, bands.count, bands.rows.count);
  };
  return {0, edge(band), 1.0 * picture_width, edge(band + 1)};
}

std::vector<Footprint> footprints_of(const Launch& launch, int block) {
  const Tiling& tiling = launch.tiling;
  const int pieces = tiling.count.width * tiling.count.height;
  std::vector<Footprint> footprints;
  for (int first = block * tiling.per_block; first < pieces; first += launch.blocks() * tiling.per_block) {
    const int end = std::min(first + tiling.per_block, pieces);
    for (int piece = first; piece < end;) {
      const int row = piece / tiling.count.width;
      const int column = piece % tiling.count.width;
      const int run = std::min(end - piece, tiling.count.width - column);
      footprints.push_back({column * tiling.width, row * tiling.height, (column + run) * tiling.width,
                            (row + 1) * tiling.height});
      piece += run;
    }
  }
  return footprints;
}

void check_cuda_block(Size block) {
  if (block == Size{}) return;
  if (block.width >= 1 && block.height >= 1 && std::int64_t{block.width} * block.height <= max_block_threads)
    return;
  throw UsageError(fmt::format("a CUDA block has 1 to {} threads, not {}x{}; use a shape such as 32x8",
                               max_block_threads, block.width, block.height));
}

Schedule planned_schedule(const Variant& variant, const Parameters& parameters, const Shape& input,
                          Size block) {
  if (!variant.takes_block()) return {};
  parameters.check();
  return {.launches = variant.plan(parameters, input, block)};
}

std::vector<Size> common_blocks() {
  return {{4, 4},   {32, 1}, {8, 8},  {32, 4},  {1, 256}, {8, 32},
          {16, 16}, {32, 8}, {64, 4}, {256, 1}, {32, 16}, {32, 32}};
}

ScheduleRecording::ScheduleRecording() : outer_(std::exchange(innermost_recording(), this)) {}

ScheduleRecording::~ScheduleRecording() {
  innermost_recording() = outer_;
}

ScheduleRecording* ScheduleRecording::current() {
  return innermost_recording();
}

void ScheduleRecording::add(const Launch& launch, AskRuntime ask) {
  schedule_.launches.push_back(launch);
  questions_.push_back(std::move(ask));
}

Schedule ScheduleRecording::finish() const {
  Schedule schedule = schedule_;
  for (std::size_t i = 0; i < questions_.size(); ++i)
    schedule.launches[i].figures = questions_[i](schedule.launches[i]);
  return schedule;
}

}  // namespace ks
