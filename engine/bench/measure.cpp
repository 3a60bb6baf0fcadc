#include "engine/bench/measure.h"

#include <algorithm>
#include <array>

namespace ks::engine {
namespace {

constexpr std::size_t rotation_bytes = 200'000'000;  // of inputs: four times an H100's L2 cache
constexpr std::size_t largest_rotation_bytes = 1'500'000'000;
constexpr std::size_t most_sets = 4096;
// A GPU kernel can be shorter than the precision of the events that time it, so a replay holds this many
// runs.
constexpr int warm_gpu_batch = 20;

std::size_t aligned_storage(const Buffer& buffer) {
  return round_up(Buffer::storage_for(buffer.shape()), Buffer::guard_bytes);
}

}  // namespace

Rotation::Rotation(Processor& processor, std::span<const Buffer> buffers, std::size_t inputs) {
  std::size_t input_bytes = 1;
  std::size_t set_bytes = 0;
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    set_bytes += aligned_storage(buffers[i]);
    if (i < inputs) input_bytes = set_bytes;
  }
  const std::size_t count =
      std::min({divide_up(rotation_bytes, input_bytes),
                divide_up(largest_rotation_bytes, std::max(set_bytes, input_bytes)), most_sets});

  // Thousands of small allocations would take longer than the benchmark.
  constexpr std::size_t row_bytes = 1 << 16;
  const auto block = std::make_shared<Buffer>(
      processor.pool().take({row_bytes, static_cast<int>(divide_up(count * set_bytes, row_bytes))}));
  std::byte* next = block->row(0);
  sets_.resize(count);
  processor.time([&] {
    for (std::vector<Buffer>& set : sets_) {
      for (const Buffer& original : buffers) {
        // Outputs are copied too, so that no timed run is the first to touch a page.
        set.emplace_back(original.shape(), original.memory(), std::shared_ptr<std::byte>(block, next));
        processor.copy(original, set.back(), 1);
        next += aligned_storage(original);
      }
    }
  });
}

Spread measure(Processor& processor, int batch, const Effort& effort, const std::function<void(int)>& run) {
  int next = 0;
  const auto replay = [&] {
    for (int i = 0; i < batch; ++i) run(next++);
  };
  // The first run may have to compile the module for this GPU, so it is never counted.
  const double trial = std::max(processor.time(replay), 1e-3);
  const bool is_long = trial > 500;
  const int replays = is_long ? 1 : static_cast<int>(std::clamp(effort.milliseconds / trial, 3.0, 200.0));
  std::vector<double> times = processor.time_replays(replay, replays);
  for (double& time : times) time *= 1000.0 / batch;
  return spread_of(std::move(times));
}

WarmAndCold measure_on(Processor& processor, std::span<const Buffer> buffers, const Effort& effort,
                       const std::function<void(std::span<const Buffer>)>& run) {
  const bool on_gpu = buffers.front().memory() == Memory::device;
  WarmAndCold times{
      .warm = measure(processor, on_gpu ? warm_gpu_batch : 1, effort, [&](int /*i*/) { run(buffers); }),
      .cold = {}};
  if (effort.cold) {
    const Rotation rotation(processor, buffers, 1);
    times.cold = measure(processor, on_gpu ? rotation.count() : 1, effort, [&](int i) { run(rotation[i]); });
  }
  return times;
}

WarmAndCold measure_copy(Processor& processor, const Buffer& picture, int threads, const Effort& effort) {
  const std::array buffers{picture, processor.pool().take(picture.shape())};
  return measure_on(processor, buffers, effort,
                    [&](std::span<const Buffer> set) { processor.copy(set[0], set[1], threads); });
}

}  // namespace ks::engine
