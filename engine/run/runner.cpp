#include "engine/run/runner.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "cpu/bands.h"
#include "cpu/cpu.h"
#include "gpu/gpu.h"

namespace ks::engine {

Shape Recipe::prepared_shape(Shape shape) const {
  if (needs_grey()) shape.channels = 1;
  const Size size = parameters.input_size();
  if (size == Size{}) return shape;
  check_size(size);
  return {size.width, size.height, shape.channels};
}

std::string Recipe::flags() const {
  std::string text = parameters.flags();
  if (convert_to_grey && !parameters.operation().needs_grey) text += text.empty() ? "--grey" : " --grey";
  if (cuda_block != Size{} && variant != nullptr && variant->takes_block())
    text += fmt::format("{}--cuda-block {}x{}", text.empty() ? "" : " ", cuda_block.width, cuda_block.height);
  return text;
}

int thread_count(int asked) {
  return asked > 0 ? asked : cpu::available_threads();
}

Runner::Runner(int threads) : threads_(thread_count(threads)), host_(cpu::make_processor()) {}

Processor& Runner::processor(Memory memory) {
  if (memory == Memory::host) return *host_;
  if (!device_) device_ = gpu::make_processor();
  return *device_;
}

void Runner::throw_if_stopped() const {
  ks::throw_if_stopped(stop_);
}

LoadedFrame Runner::load(FrameSource& source, int frame, Colour colour, Memory memory) {
  Processor& target = processor(memory);
  source.stop_on(stop_);
  const Stopwatch decoding;
  const Buffer decoded = source.read(frame, colour, target.host_pool());
  LoadedFrame loaded{.pixels = decoded, .timing = {.decode = decoding.milliseconds()}};
  if (memory == Memory::device) {
    loaded.pixels = target.pool().take(decoded.shape());
    loaded.timing.upload = target.time([&] { target.upload(decoded, loaded.pixels); });
  }
  return loaded;
}

Buffer Runner::in_memory(const Buffer& buffer, Memory memory) {
  if (buffer.memory() == memory) return buffer;
  if (memory == Memory::host) return on_host(buffer);
  Processor& target = processor(memory);
  Buffer uploaded = target.pool().take(buffer.shape());
  target.time([&] { target.upload(buffer, uploaded); });
  return uploaded;
}

Computed Runner::compute(const Recipe& recipe, const Buffer& given) {
  recipe.parameters.check();
  const Buffer frame = in_memory(given, recipe.variant->memory());
  Computed computed{.input = frame,
                    .result = {recipe.parameters.result_kind(),
                               take_outputs(recipe, recipe.prepared_shape(frame.shape()))}};
  ScheduleRecording recording;
  std::optional<double> own_time;
  computed.milliseconds = processor(frame.memory()).time([&] {
    computed.input = prepare(recipe, frame);
    if (recipe.variant->kernel == nullptr) return;
    Run run = run_of(recipe, computed.input, computed.result.outputs);
    run.milliseconds = &own_time;
    if (show_partial_) run.on_progress = [&](double done) { show_partial_(computed, done); };
    recipe.variant->kernel(run);
    throw_if_stopped();
  });
  computed.milliseconds = own_time.value_or(computed.milliseconds);
  if (computed.result.kind->is_overlay()) computed.result.backdrop = computed.input;
  computed.schedule = recording.finish();
  return computed;
}

std::vector<TimedStep> Runner::time_steps(const Recipe& recipe, const Buffer& given) {
  const Buffer frame = in_memory(given, recipe.variant->memory());
  const std::vector<Buffer> outputs = take_outputs(recipe, recipe.prepared_shape(frame.shape()));
  const auto work = [&] { run_kernel(recipe, prepare(recipe, frame), outputs); };
  Processor& target = processor(frame.memory());
  // A GPU records the work, and must not allocate meanwhile.
  if (frame.memory() == Memory::device) target.time(work);
  return target.time_steps(work);
}

Result Runner::on_host(Result result) {
  for (Buffer& output : result.outputs) output = on_host(output);
  if (result.backdrop) result.backdrop = on_host(result.backdrop);
  return result;
}

Buffer Runner::prepare(const Recipe& recipe, const Buffer& frame) {
  Processor& target = processor(frame.memory());
  const int threads = recipe.variant == recipe.parameters.operation().oracle_variant() ? 1 : threads_;
  const Shape wanted = recipe.prepared_shape(frame.shape());
  const Buffer grey = wanted.channels != frame.shape().channels ? target.to_grey(frame, threads) : frame;
  return wanted != grey.shape() ? target.resize(grey, wanted.size(), threads) : grey;
}

Run Runner::run_of(const Recipe& recipe, const Buffer& input, std::span<const Buffer> outputs) {
  std::erase_if(kept_, [](const auto& entry) { return entry.first.expired(); });
  return {recipe.parameters,     input,    outputs, processor(input.memory()).pool(),
          kept_[recipe.variant], threads_, stop_,   recipe.cuda_block};
}

void Runner::run_kernel(const Recipe& recipe, const Buffer& input, std::span<const Buffer> outputs) {
  recipe.variant->kernel(run_of(recipe, input, outputs));
  throw_if_stopped();
}

std::vector<Buffer> Runner::take_outputs(const Recipe& recipe, const Shape& input) {
  std::vector<Buffer> outputs;
  for (const Shape& shape : recipe.parameters.outputs(input)) {
    outputs.push_back(processor(recipe.variant->memory()).pool().take(shape));
  }
  return outputs;
}

}  // namespace ks::engine
