#include "app/window/previewer.h"

#include "core/error.h"

namespace ks::app {

Previewer::Previewer(int threads, std::function<void(Snapshot)> on_done)
    : on_done_(std::move(on_done)), load_runner_(threads), compute_runner_(threads) {}

void Previewer::request(PreviewRequest request) {
  computing_.post(
      [this, request = std::move(request)](const std::stop_token&) { on_done_(compute(request)); });
}

Snapshot Previewer::compute(const PreviewRequest& request) {
  Snapshot snapshot{.request = request};
  try {
    FrameKey key{request.source, request.frame, request.recipe.colour(), request.recipe.variant->memory()};
    const LoadedFrame frame = fetch(key);
    snapshot.input = frame.pixels;
    snapshot.timing = frame.timing;
    if (request.next_frame) {
      key.frame = *request.next_frame;
      start_loading(key);
    }

    Computed computed = compute_runner_.compute(request.recipe, frame.pixels);
    if (std::holds_alternative<RemappedPixels>(computed.result.presentation)) {
      snapshot.histograms = level_histograms(compute_runner_.on_host(computed.result.outputs.at(1)));
    }
    snapshot.input = computed.input;
    snapshot.result = std::move(computed.result);
    snapshot.timing.compute = computed.milliseconds;
  } catch (const std::exception& error) {
    snapshot.problem = message_of(error);
  }
  return snapshot;
}

LoadedFrame Previewer::fetch(const FrameKey& key) {
  if (key == current_key_) return {current_, {}};
  start_loading(key);
  coming_key_ = {};
  LoadedFrame frame = coming_.get();
  current_key_ = key;
  current_ = frame.pixels;
  return frame;
}

void Previewer::start_loading(const FrameKey& key) {
  if (key == coming_key_) return;
  auto task = std::make_shared<std::packaged_task<LoadedFrame()>>(
      [this, key] { return load_runner_.load(*key.source, key.frame, key.colour, key.memory); });
  coming_key_ = key;
  coming_ = task->get_future();
  loading_.post([task](const std::stop_token&) { (*task)(); });
}

}  // namespace ks::app
