#include <utility>

#include "gpu/gpu.h"
#include "gpu/runtime/kernel_times.h"
#include "gpu/runtime/pixel_kernels.h"
#include "gpu/runtime/runtime.h"

namespace ks::gpu {
namespace {

using Graph = Owned<cudaGraph_t, cudaGraphDestroy>;

Graph capture(const std::function<void()>& work) {
  check(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeRelaxed), "recording a graph");
  cudaGraph_t graph = nullptr;
  try {
    work();
  } catch (...) {
    // The stream is of no use until its recording has ended.
    if (cudaStreamEndCapture(cudaStreamPerThread, &graph) == cudaSuccess) Graph::deleter_type()(graph);
    static_cast<void>(cudaGetLastError());
    throw;
  }
  check(cudaStreamEndCapture(cudaStreamPerThread, &graph), "recording a graph");
  return Graph(graph);
}

// Work that was recorded once, and is queued with one call.
class Replay {
 public:
  explicit Replay(const std::function<void()>& work) {
    cudaGraphExec_t instance = nullptr;
    check(cudaGraphInstantiate(&instance, capture(work).get(), 0), "preparing a graph");
    instance_.reset(instance);
  }

  // Otherwise the first replay does that, between its kernels.
  void upload() const { check(cudaGraphUpload(instance_.get(), cudaStreamPerThread), "preparing a graph"); }
  void queue() const { check(cudaGraphLaunch(instance_.get(), cudaStreamPerThread), "replaying a graph"); }

 private:
  Owned<cudaGraphExec_t, cudaGraphExecDestroy> instance_;
};

class DeviceProcessor final : public Processor {
 public:
  BufferPool& pool() override { return device_; }
  BufferPool& host_pool() override { return pinned_; }

  void upload(const Buffer& from_host, const Buffer& to) override { queue_copy(from_host, to); }

  Buffer download(const Buffer& buffer) override {
    if (buffer.memory() == Memory::host) return buffer;
    Buffer copy = pinned_.take(buffer.shape());
    queue_copy(buffer, copy);
    wait_for_stream();
    return copy;
  }

  Buffer to_grey(const Buffer& rgb, int /*threads*/) override {
    Buffer grey = device_.take({rgb.shape().width, rgb.shape().height});
    queue_grey(rgb.pixels(), grey.mutable_pixels());
    KernelMarks::mark("grey_kernel");
    return grey;
  }

  Buffer resize(const Buffer& grey, Size size, int /*threads*/) override {
    Buffer resized = device_.take({size.width, size.height});
    queue_resize(grey.pixels(), resized.mutable_pixels());
    KernelMarks::mark("resize_kernel");
    return resized;
  }

  double time(const std::function<void()>& work) override { return timer_.time(work); }

  std::vector<double> time_replays(const std::function<void()>& work, int replays) override {
    const Replay replay(work);
    std::vector<double> times(replays);
    for (double& milliseconds : times) {
      // While the GPU is busy with one replay the next is queued, so the events time no waiting for the host.
      replay.queue();
      milliseconds = timer_.time([&] { replay.queue(); });
    }
    return times;
  }

  std::vector<TimedStep> time_steps(const std::function<void()>& work) override {
    KernelMarks marks;
    const Replay replay([&] {
      KernelMarks::mark("");
      work();
    });
    replay.upload();
    replay.queue();
    wait_for_stream();
    return marks.steps();
  }

  Timing take_setup_times() override { return std::exchange(setup_times(), {}); }

  void copy(const Buffer& from, const Buffer& to, int /*threads*/) override { queue_copy_kernel(from, to); }

 private:
  BufferPool device_ = device_pool();
  BufferPool pinned_ = pinned_pool();
  EventTimer timer_;
};

}  // namespace

std::unique_ptr<Processor> make_processor() {
  return std::make_unique<DeviceProcessor>();
}

}  // namespace ks::gpu
