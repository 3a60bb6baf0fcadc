#pragma once

#include <map>
#include <memory>

#include "core/base/timing.h"
#include "core/image/frame_source.h"
#include "core/image/processor.h"
#include "core/op/schedule.h"
#include "core/op/variant.h"

namespace ks::engine {

// What to compute, and how.
struct Recipe {
  Parameters parameters;
  VariantRef variant{};
  bool convert_to_grey = false;
  Size cuda_block{};  // for a variant that takes a block shape; 0x0 for its default

  bool needs_grey() const { return convert_to_grey || parameters.operation().needs_grey; }
  Colour colour() const { return needs_grey() ? Colour::grey_preferred : Colour::as_stored; }
  // The shape of a frame after it has been converted and resized for the operation.
  Shape prepared_shape(Shape shape) const;
  // The recipe's settings as command-line flags.
  std::string flags() const;
  bool operator==(const Recipe&) const = default;
};

struct LoadedFrame {
  Buffer pixels;
  Timing timing;  // decode and upload
};

struct Computed {
  Buffer input;  // as the operation got it: grey and resized, if need be
  Result result;
  double milliseconds = 0;
  Schedule schedule{};  // of the kernel; empty for tracking
};

// 0 threads means as many as there are cores.
int thread_count(int asked);

// Runs variants for one thread, and keeps their memory from one run to the next.
class Runner {
 public:
  // See thread_count.
  explicit Runner(int threads);

  int threads() const { return threads_; }
  Processor& processor(Memory memory);
  // From now on, work ends early by throwing Cancelled once `stop` asks for that.
  void stop_on(std::stop_token stop) { stop_ = std::move(stop); }
  void throw_if_stopped() const;
  // From now on, a slow kernel shows its unfinished result to this function, with the share that is done.
  void on_partial_result(std::function<void(const Computed&, double)> show) {
    show_partial_ = std::move(show);
  }

  LoadedFrame load(FrameSource& source, int frame, Colour colour, Memory memory);
  // Runs one recipe. The results are in the variant's memory, to which `given` is copied if it lies
  // elsewhere.
  Computed compute(const Recipe& recipe, const Buffer& given);
  // Runs again a recipe that `compute` has just run, and times only its kernels. The results are dropped.
  std::vector<TimedStep> time_steps(const Recipe& recipe, const Buffer& given);
  Buffer in_memory(const Buffer& buffer, Memory memory);
  Buffer on_host(const Buffer& buffer) { return processor(buffer.memory()).download(buffer); }
  Result on_host(Result result);

  // The steps of `compute`. On a GPU they only queue their work.
  Buffer prepare(const Recipe& recipe, const Buffer& frame);
  void run_kernel(const Recipe& recipe, const Buffer& input, std::span<const Buffer> outputs);
  std::vector<Buffer> take_outputs(const Recipe& recipe, const Shape& input);

 private:
  Run run_of(const Recipe& recipe, const Buffer& input, std::span<const Buffer> outputs);

  std::function<void(const Computed&, double)> show_partial_;
  int threads_;
  std::stop_token stop_;
  std::unique_ptr<Processor> host_;
  std::unique_ptr<Processor> device_;
  // Each kernel's state between runs. The keys are weak, so that the state ends with a variant that an edit
  // has replaced.
  std::map<std::weak_ptr<const Variant>, std::any, std::owner_less<>> kept_;
};

}  // namespace ks::engine
