#pragma once

#include <functional>
#include <span>

#include "core/base/timing.h"
#include "core/image/processor.h"

// The timing method of every benchmark, including the peers'.
namespace ks::engine {

// Copies of a set of buffers, which together are too large for any cache.
class Rotation {
 public:
  // The first `inputs` buffers are inputs. Their size sets the number of copies.
  Rotation(Processor& processor, std::span<const Buffer> buffers, std::size_t inputs);

  int count() const { return static_cast<int>(sets_.size()); }
  std::span<const Buffer> operator[](int run) const { return sets_[run % count()]; }

 private:
  std::vector<std::vector<Buffer>> sets_;
};

struct Effort {
  double milliseconds = 150;  // to spend on one figure, unless a few replays take longer
  bool cold = true;           // whether to time with a cold cache too
};

// Microseconds for one `run(i)`, with i counting up. A replay times `batch` runs together.
Spread measure(Processor& processor, int batch, const Effort& effort, const std::function<void(int)>& run);

struct WarmAndCold {
  Spread warm;
  Spread cold;
};

// Times `run` on the same buffers again and again, and then on a Rotation of them.
WarmAndCold measure_on(Processor& processor, std::span<const Buffer> buffers, const Effort& effort,
                       const std::function<void(std::span<const Buffer>)>& run);

WarmAndCold measure_copy(Processor& processor, const Buffer& picture, int threads, const Effort& effort);

}  // namespace ks::engine
