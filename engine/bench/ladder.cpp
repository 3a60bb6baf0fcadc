#include "engine/bench/ladder.h"

#include <map>

#include "cpu/cpu.h"
#include "gpu/gpu.h"
#include "platform/process.h"

namespace ks::engine {
namespace {

bool on_device(const Recipe& recipe) {
  return recipe.variant->memory() == Memory::device;
}

// Transfers are timed one by one, from and to pinned memory, as the window makes them.
double median_microseconds(Processor& processor, const std::function<void()>& transfer) {
  std::vector<double> times(9);
  for (double& time : times) time = 1000 * processor.time(transfer);
  return spread_of(std::move(times)).median;
}

double measure_upload(Processor& processor, const Buffer& input) {
  const Buffer pinned = processor.download(input);
  return median_microseconds(processor, [&] { processor.upload(pinned, input); });
}

void measure_kernel(Runner& runner, const Recipe& recipe, const Buffer& input, const Effort& effort,
                    BenchmarkRow& row) {
  Processor& processor = runner.processor(input.memory());
  std::vector<Buffer> buffers = runner.take_outputs(recipe, input.shape());
  buffers.insert(buffers.begin(), input);
  const WarmAndCold times = measure_on(processor, buffers, effort, [&](std::span<const Buffer> set) {
    runner.run_kernel(recipe, set[0], set.subspan(1));
  });
  row.warm = times.warm;
  row.cold = times.cold;
  row.bytes = static_cast<std::int64_t>(input.shape().bytes() + buffers[1].shape().bytes());
  if (on_device(recipe))
    row.download = median_microseconds(processor, [&] { processor.download(buffers[1]); });
}

void measure_tracker(Runner& runner, const Workload& workload, const Recipe& recipe, const Effort& effort,
                     BenchmarkRow& row) {
  Processor& processor = runner.processor(recipe.variant->memory());
  std::vector<Buffer> frames;
  frames.reserve(workload.frames.size());
  for (const Buffer& frame : workload.frames) frames.push_back(prepared_frame(runner, recipe, frame));
  const std::unique_ptr<Tracker> tracker = recipe.variant->make_tracker(recipe.parameters, runner.threads());
  tracker->start(frames.front(), workload.points);

  // To the last frame and back, so that the motion never jumps.
  const int last = static_cast<int>(frames.size()) - 1;
  const int round = 2 * last;
  const auto frame_at = [&](int step) { return last - std::abs((step + 1) % round - last); };
  row.warm = measure(processor, round, effort, [&](int step) {
    runner.throw_if_stopped();
    tracker->step(frames[frame_at(step)]);
  });
  if (effort.cold) {
    const Rotation rotation(processor, frames, frames.size());
    row.cold = measure(processor, on_device(recipe) ? round * rotation.count() : round, effort,
                       [&](int step) { tracker->step(rotation[step / last][frame_at(step)]); });
  }
  if (on_device(recipe)) row.download = median_microseconds(processor, [&] { tracker->points(); });
}

}  // namespace

std::vector<Size> sweep_sizes() {
  return {{224, 224}, {512, 512}, {1024, 1024}, {1920, 1080}, {3840, 2160}, {8192, 8192}};
}

Hardware this_hardware(int threads) {
  return {.cpu = platform::cpu_model_name(),
          .instruction_set = cpu::instruction_set(),
          .threads = threads,
          .gpu = gpu::status().name};
}

BenchmarkRow measure_variant(Runner& runner, const Workload& workload, const VariantRef& variant,
                             const Effort& effort) {
  const Recipe recipe = workload.recipe(variant);
  const Buffer input = prepared_frame(runner, recipe, workload.frames.front());
  BenchmarkRow row{.operation = recipe.parameters.operation().name,
                   .variant = variant->name,
                   .flags = Recipe{recipe.parameters, variant, false, recipe.cuda_block}.flags(),
                   .size = input.shape().size(),
                   .channels = input.shape().channels,
                   .on_gpu = variant->backend.on_gpu,
                   .is_oracle = variant == recipe.parameters.operation().oracle_variant()};
  if (variant->kernel != nullptr) {
    measure_kernel(runner, recipe, input, effort, row);
  } else {
    measure_tracker(runner, workload, recipe, effort, row);
  }
  if (on_device(recipe)) row.upload = measure_upload(runner.processor(Memory::device), input);
  return row;
}

void run_ladder(Runner& runner, const Workload& workload, std::span<const VariantRef> variants,
                const Effort& effort, const OnRow& on_row) {
  const bool compare = variants.front() == workload.parameters.operation().oracle_variant();
  const Values reference = compare ? compute_values(runner, workload, variants.front()) : Values{};
  std::map<Memory, WarmAndCold> copies;
  for (const VariantRef& variant : variants) {
    BenchmarkRow row = measure_variant(runner, workload, variant, effort);
    if (compare) {
      const Values values =
          variant == variants.front() ? reference : compute_values(runner, workload, variant);
      row.differing = difference_between(values, reference, workload.parameters.operation()).differing();
    }
    const Memory memory = variant->memory();
    if (variant->kernel != nullptr && !copies.contains(memory)) {
      const Buffer input = prepared_frame(runner, workload.recipe(variant), workload.frames.front());
      copies[memory] = measure_copy(runner.processor(memory), input, runner.threads(), effort);
    }
    row.warm_copy = copies[memory].warm.median;
    row.cold_copy = copies[memory].cold.median;
    if (!on_row(std::move(row))) return;
  }
}

}  // namespace ks::engine
