#include "app/window/previewer.h"

#include <utility>

#include "core/error.h"

namespace ks::app {

Previewer::Previewer(int threads, std::function<void(Snapshot)> on_done)
    : on_done_(std::move(on_done)), load_runner_(1), compute_runner_(threads) {}

void Previewer::request(PreviewRequest request) {
  // While a slider is dragged, each run that has begun is worth seeing. One of another variant or file is
  // not.
  const bool new_variant = std::exchange(last_variant_, request.recipe.variant) != request.recipe.variant;
  const bool new_source = std::exchange(last_source_, request.source) != request.source;
  if (new_variant || new_source) std::exchange(obsolete_, {}).request_stop();
  computing_.post(
      [this, request = std::move(request), obsolete = obsolete_.get_token()](const std::stop_token&) {
        // A new runner gives back the memory that the last file needed.
        if (request.source != current_key_.source) compute_runner_ = Runner(compute_runner_.threads());
        compute_runner_.stop_on(obsolete);
        Snapshot snapshot = compute(request);
        if (!obsolete.stop_requested()) on_done_(std::move(snapshot));
      });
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

    const bool is_prepared =
        prepared_ && prepared_.shape() == request.recipe.prepared_shape(frame.pixels.shape());
    Computed computed = compute_runner_.compute(request.recipe, is_prepared ? prepared_ : frame.pixels);
    prepared_ = computed.input;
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
  prepared_ = {};
  current_key_ = key;
  current_ = frame.pixels;
  return frame;
}

void Previewer::start_loading(const FrameKey& key) {
  if (key == coming_key_) return;
  auto task = std::make_shared<std::packaged_task<LoadedFrame()>>(
      [this, key, new_source = key.source != current_key_.source] {
        if (new_source) load_runner_ = Runner(1);
        return load_runner_.load(*key.source, key.frame, key.colour, key.memory);
      });
  coming_key_ = key;
  coming_ = task->get_future();
  loading_.post([task](const std::stop_token&) { (*task)(); });
}

}  // namespace ks::app
