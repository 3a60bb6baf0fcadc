#pragma once

#include <functional>
#include <vector>

#include "core/base/timing.h"
#include "core/image/buffer_pool.h"

namespace ks {

// The CPU or a GPU, as one thread uses it. On a GPU all work is only queued, until `time` or `download`.
class Processor {
 public:
  virtual ~Processor() = default;

  virtual BufferPool& pool() = 0;
  // Host memory that this processor reads fastest.
  virtual BufferPool& host_pool() = 0;
  // Copies a host buffer into a buffer of the same shape in this processor's memory.
  virtual void upload(const Buffer& from_host, const Buffer& to) = 0;
  // Copies a buffer to the host. A buffer that is there already is returned as it is.
  virtual Buffer download(const Buffer& buffer) = 0;

  virtual Buffer to_grey(const Buffer& rgb, int threads) = 0;
  virtual Buffer resize(const Buffer& grey, Size size, int threads) = 0;

  // Does the work, waits for it, and returns the milliseconds that the processor took.
  virtual double time(const std::function<void()>& work) = 0;
  // For benchmarks: the milliseconds of each of `replays` repeats, without the cost of queueing the work.
  // The work must have been done once before, so that it allocates nothing.
  virtual std::vector<double> time_replays(const std::function<void()>& work, int replays) = 0;
  // Does the work once, and times each of a GPU's kernels apart, without their launches. The work must
  // neither allocate nor wait. The CPU gives one step with no name.
  virtual std::vector<TimedStep> time_steps(const std::function<void()>& work) = 0;
  // What this thread has spent on `load` and `allocate` since the last call.
  virtual Timing take_setup_times() = 0;
  // A plain copy, the least work that any operation must do. The buffers must have the same shape.
  virtual void copy(const Buffer& from, const Buffer& to, int threads) = 0;
};

}  // namespace ks
