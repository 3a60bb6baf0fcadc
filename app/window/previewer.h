#pragma once

#include <future>
#include <optional>

#include "app/engine/runner.h"
#include "app/window/lane.h"

namespace ks::app {

struct PreviewRequest {
  std::shared_ptr<FrameSource> source;
  int frame = 0;
  Recipe recipe;
  std::optional<int> next_frame;  // worth loading meanwhile
  std::uint64_t number = 0;
};

// One frame and its result, in the memory of the variant. Nobody changes it.
struct Snapshot {
  PreviewRequest request;
  Buffer input{};  // null if the frame could not be loaded
  Result result{};
  std::string problem{};  // if not empty, there is no result
  LevelHistograms histograms{};
  Timing timing{};
};

// Computes previews on one thread, while another decodes and uploads the frame that comes next.
class Previewer {
 public:
  // `on_done` is called on the previewer's thread.
  Previewer(int threads, std::function<void(Snapshot)> on_done);

  ~Previewer() { obsolete_.request_stop(); }

  // Replaces a request that has not been started. Only the previewer may read from its source.
  void request(PreviewRequest request);

 private:
  struct FrameKey {
    std::shared_ptr<FrameSource> source;
    int frame = 0;
    Colour colour = Colour::as_stored;
    Memory memory = Memory::host;

    bool operator==(const FrameKey&) const = default;
  };

  Snapshot compute(const PreviewRequest& request);
  LoadedFrame fetch(const FrameKey& key);
  void start_loading(const FrameKey& key);

  std::function<void(Snapshot)> on_done_;
  // These three belong to the thread that makes the requests.
  const Variant* last_variant_ = nullptr;
  std::shared_ptr<FrameSource> last_source_;
  std::stop_source obsolete_;

  Runner load_runner_;
  Runner compute_runner_;
  FrameKey current_key_;
  Buffer current_;
  Buffer prepared_;  // the current frame as the last operation got it
  FrameKey coming_key_;
  std::future<LoadedFrame> coming_;
  // Last, so that they end first; and computing, which waits for loading, before that.
  Lane loading_;
  Lane computing_;
};

}  // namespace ks::app
