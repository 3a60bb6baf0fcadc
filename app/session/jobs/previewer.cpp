#include "app/session/jobs/previewer.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/base/sleep.h"

namespace ks::app {
namespace {

// Beside a longer run the cost of launching is lost in the noise, and running it again would be felt.
constexpr double cheap_milliseconds = 20;
// Timing a GPU's kernels takes three more runs. Only a run this brief gets them while other work waits.
constexpr double brief_milliseconds = 1;

}  // namespace

Previewer::Previewer(int threads, std::function<void(Snapshot)> on_done,
                     std::function<void(LaterTimes)> on_times)
    : on_done_(std::move(on_done)),
      on_times_(std::move(on_times)),
      load_runner_(1),
      compute_runner_(threads) {}

void Previewer::request(PreviewRequest request) {
  // While a slider is dragged, each run that has begun is worth seeing. Only a change of variant or file
  // cancels a run, unless it is a slow one.
  VariantRef variant = request.recipes.back().variant;
  const bool new_variant = std::exchange(last_variant_, variant) != variant;
  const bool new_source = std::exchange(last_source_, request.source) != request.source;
  if (new_variant || new_source || is_slow_) cancel();
  if (new_source) std::exchange(source_replaced_, {}).request_stop();
  computing_.post([this, request = std::move(request), obsolete = obsolete_.get_token(),
                   replaced = source_replaced_.get_token()](const std::stop_token& superseded) {
    // A new runner gives back the memory that the last file needed.
    if (request.source != current_key_.source) {
      chain_ = {};
      compute_runner_ = engine::Runner(compute_runner_.threads());
    }
    compute_runner_.stop_on(obsolete);
    stop_loading_ = replaced;
    compute_runner_.on_partial_result([&](const engine::Computed& so_far, double done) {
      is_slow_ = true;
      if (!request.recipes.back().parameters.operation().kernel_file) return;
      const Buffer& output = so_far.result.outputs.front();
      const Buffer copy = copy_of(output.shape(), output.row(0), static_cast<std::ptrdiff_t>(output.pitch()));
      on_done_({.request = request,
                .input = so_far.input,
                .result = {so_far.result.kind, {copy}},
                .progress = done});
    });
    const Snapshot snapshot = compute(request);
    compute_runner_.on_partial_result(nullptr);
    is_slow_ = false;
    if (obsolete.stop_requested()) return;
    on_done_(snapshot);
    if (snapshot.times_follow) time_later(snapshot, superseded);
  });
}

void Previewer::time_later(const Snapshot& snapshot, const std::stop_token& superseded) {
  Timing timing = snapshot.timing;
  // After a failure the picture is still sound, and the next request meets whatever failed here.
  const auto try_to = [](const auto& work) {
    try {
      work();
    } catch (const std::exception&) {
      return;
    }
  };
  if (snapshot.is_timed_later) {
    // The picture is on its way to the screen, and has the GPU first.
    sleep_for(std::chrono::milliseconds(2), superseded);
    if (timing.compute < brief_milliseconds || (may_repeat_ && !superseded.stop_requested())) {
      try_to([&] {
        const Timing alone = chain_.time_again(compute_runner_);
        timing.launch = std::max(timing.launch + timing.compute - alone.compute, 0.0);
        timing.compute = alone.compute;
        timing.steps = alone.steps;
      });
    }
    on_times_({.number = snapshot.request.number, .runs = {timing}});
  }
  LaterTimes repeats{.number = snapshot.request.number, .are_repeats = true};
  try_to([&] { repeats.runs = repeat(superseded); });
  on_times_(std::move(repeats));
}

std::vector<Timing> Previewer::repeat(const std::stop_token& superseded) {
  constexpr double moment_milliseconds = 60;
  constexpr std::size_t most_repeats = 15;
  std::vector<Timing> repeats;
  if (!may_repeat_) return repeats;
  sleep_for(std::chrono::milliseconds(40), superseded);  // longer than between the steps of a dragged slider
  const Stopwatch repeating;
  while (may_repeat_ && !superseded.stop_requested() && repeats.size() < most_repeats &&
         repeating.milliseconds() < moment_milliseconds)
    repeats.push_back(chain_.time_again(compute_runner_));
  return repeats;
}

Snapshot Previewer::compute(const PreviewRequest& request) {
  Snapshot snapshot{.request = request};
  const auto key_for = [&](const engine::Recipe& first, int frame) {
    return FrameKey{request.source, frame, first.colour(), first.variant->memory()};
  };
  try {
    const Frame frame = fetch(key_for(request.recipes.front(), request.frame));
    snapshot.input = frame.pixels;
    snapshot.original = frame.original;
    if (request.next_frame) start_loading(key_for(request.recipes.front(), *request.next_frame));

    const engine::Computed computed = chain_.compute(compute_runner_, request.recipes, frame.pixels);
    snapshot.analysis = analyse_frame(
        compute_runner_, request.recipes.back(), computed, request.wanted,
        [&](const engine::Recipe& first) { return fetch(key_for(first, request.frame)).pixels; });
    snapshot.input = computed.input;
    snapshot.result = computed.result;
    snapshot.schedule = computed.schedule;
    snapshot.timing = chain_.timing();
    snapshot.timing.decode = frame.timing.decode;
    snapshot.timing.upload = frame.timing.upload;
    const Operation& last = request.recipes.back().parameters.operation();
    if (!last.tracks_points && !last.kernel_file && computed.milliseconds < cheap_milliseconds) {
      snapshot.is_timed_later = request.recipes.back().variant->memory() == Memory::device;
      snapshot.times_follow = snapshot.is_timed_later || may_repeat_;
    }
  } catch (const std::exception& error) {
    snapshot.problem = message_of(error);
    snapshot.out_of_gpu_memory = dynamic_cast<const OutOfGpuMemory*>(&error) != nullptr;
    if (snapshot.input) snapshot.input = chain_.last_input();
  }
  return snapshot;
}

Previewer::Frame Previewer::fetch(const FrameKey& key) {
  if (key == current_key_) return current_;
  start_loading(key);
  coming_key_ = {};
  Frame frame = coming_.get();
  current_key_ = key;
  current_ = {{frame.pixels, {}}, frame.original};
  return frame;
}

void Previewer::start_loading(const FrameKey& key) {
  if (key == coming_key_) return;
  auto task = std::make_shared<std::packaged_task<Frame()>>(
      [this, key, stop = stop_loading_, new_source = key.source != current_key_.source] {
        if (new_source) load_runner_ = engine::Runner(1);
        load_runner_.stop_on(stop);
        return Frame{load_runner_.load(*key.source, key.frame, key.colour, key.memory),
                     key.source->read_original(key.frame)};
      });
  coming_key_ = key;
  coming_ = task->get_future();
  loading_.post([task](const std::stop_token&) { (*task)(); });
}

}  // namespace ks::app
