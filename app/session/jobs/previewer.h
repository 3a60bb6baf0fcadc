#pragma once

#include <atomic>
#include <future>
#include <optional>
#include <utility>

#include "app/session/jobs/frame_analysis.h"
#include "app/session/jobs/latest_task_thread.h"

namespace ks::app {

struct Preview {
  std::shared_ptr<FrameSource> source;
  int frame = 0;
  engine::Recipes recipes;
  AnalysisRequest wanted;

  bool operator==(const Preview&) const = default;
};

struct PreviewRequest : Preview {
  std::optional<int> next_frame;  // the frame to load ahead while this one is computed
  std::uint64_t number = 0;
};

// One frame and its result, in the memory of the variant. A snapshot is never changed once it is made.
struct Snapshot {
  PreviewRequest request;
  Buffer input{};  // null if the frame could not be loaded
  Result result{};
  std::string problem{};  // if not empty, there is no result
  bool out_of_gpu_memory = false;
  Schedule schedule{};
  ui::FrameAnalysis analysis{};
  Buffer original{};  // the file's own values, if the source is deep
  Timing timing{};
  std::optional<double> progress{};  // if set, the result is unfinished
  bool is_timed_later = false;       // `timing` is rough, and LaterTimes will correct it
  bool times_follow = false;
};

// Times that are taken after a snapshot has left, so that the picture need not wait for them.
struct LaterTimes {
  std::uint64_t number = 0;  // of the request
  std::vector<Timing> runs{};
  bool are_repeats = false;  // these come last; the others correct the snapshot's own time
};

// Computes previews on one thread, while another decodes and uploads the frame that comes next.
class Previewer {
 public:
  // The functions are called on the previewer's thread.
  Previewer(int threads, std::function<void(Snapshot)> on_done, std::function<void(LaterTimes)> on_times);

  ~Previewer() {
    obsolete_.request_stop();
    source_replaced_.request_stop();
  }

  // Queues a request, replacing any that has not started. Only the previewer may read from the request's
  // source.
  void request(PreviewRequest request);
  // Ends the work on all requests so far.
  void cancel() { std::exchange(obsolete_, {}).request_stop(); }
  // Whether a cheap run repeats for a moment once no other request follows it.
  void allow_repeats(bool allowed) { may_repeat_ = allowed; }

 private:
  struct FrameKey {
    std::shared_ptr<FrameSource> source;
    int frame = 0;
    Colour colour = Colour::as_stored;
    Memory memory = Memory::host;

    bool operator==(const FrameKey&) const = default;
  };

  struct Frame : engine::LoadedFrame {
    Buffer original{};
  };

  Snapshot compute(const PreviewRequest& request);
  void time_later(const Snapshot& snapshot, const std::stop_token& superseded);
  std::vector<Timing> repeat(const std::stop_token& superseded);
  Frame fetch(const FrameKey& key);
  void start_loading(const FrameKey& key);

  std::function<void(Snapshot)> on_done_;
  std::function<void(LaterTimes)> on_times_;
  // The next four members belong to the thread that makes the requests.
  VariantRef last_variant_;
  std::shared_ptr<FrameSource> last_source_;
  std::stop_source obsolete_;         // ends computing
  std::stop_source source_replaced_;  // ends loading, which a change of variant need not

  std::atomic<bool> may_repeat_ = false;
  std::atomic<bool> is_slow_ = false;  // the present run has shown an unfinished result
  engine::Runner load_runner_;
  engine::Runner compute_runner_;
  FrameKey current_key_;
  Frame current_;
  engine::ChainRunner chain_;
  std::stop_token stop_loading_;
  FrameKey coming_key_;
  std::future<Frame> coming_;
  // The threads come last, so that they end first. `computing_` waits for `loading_`, and so ends before it.
  LatestTaskThread loading_;
  LatestTaskThread computing_;
};

}  // namespace ks::app
