#include <hwy/targets.h>

#include <cstring>

#include "core/base/timing.h"
#include "core/image/pixel_formulas.h"
#include "cpu/bands.h"
#include "cpu/cpu.h"
#include "cpu/kernels.h"

namespace ks::cpu {
namespace {

class HostProcessor final : public Processor {
 public:
  BufferPool& pool() override { return pool_; }
  BufferPool& host_pool() override { return pool_; }
  void upload(const Buffer& from_host, const Buffer& to) override { copy(from_host, to, 1); }
  Buffer download(const Buffer& buffer) override { return buffer; }

  Buffer to_grey(const Buffer& rgb, int threads) override {
    const Pixels input = rgb.pixels();
    Buffer grey = pool_.take({input.width, input.height});
    const MutablePixels output = grey.mutable_pixels();
    for_each_row(input.height, threads, [&](int y) { grey_row(input.row(y), output.row(y), input.width); });
    return grey;
  }

  Buffer resize(const Buffer& grey, Size size, int threads) override {
    const Pixels input = grey.pixels();
    Buffer resized = pool_.take({size.width, size.height});
    const MutablePixels output = resized.mutable_pixels();
    for_each_row(size.height, threads, [&](int y) {
      for (int x = 0; x < size.width; ++x) output(x, y) = resized_at(input, size, x, y);
    });
    return resized;
  }

  double time(const std::function<void()>& work) override {
    const Stopwatch stopwatch;
    work();
    return stopwatch.milliseconds();
  }

  std::vector<double> time_replays(const std::function<void()>& work, int replays) override {
    std::vector<double> times(replays);
    for (double& milliseconds : times) milliseconds = time(work);
    return times;
  }

  std::vector<TimedStep> time_steps(const std::function<void()>& work) override { return {{"", time(work)}}; }

  Timing take_setup_times() override { return {}; }

  void copy(const Buffer& from, const Buffer& to, int threads) override {
    for_each_band(from.shape().height, threads, [&](int begin, int end) {
      std::memcpy(to.row(begin), from.row(begin), (end - begin) * from.pitch());
    });
  }

 private:
  BufferPool pool_;
};

}  // namespace

std::unique_ptr<Processor> make_processor() {
  return std::make_unique<HostProcessor>();
}

std::string instruction_set() {
  const std::string name = hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
  return name.starts_with("AVX3") ? "AVX-512" : name;
}

}  // namespace ks::cpu
