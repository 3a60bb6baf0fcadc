#pragma once

#include <string>

#include "core/image/buffer.h"

namespace ks::app {

// Where a session's pictures go. The window implements this in app/gui/presenter.h.
class Display {
 public:
  struct Outcome {
    double milliseconds = 0;
    bool interop = false;
    std::string why_no_interop{};
    std::string why_no_output{};  // if only the input could be shown
  };

  virtual ~Display() = default;

  // `check_fits` and `show` throw Error for an input that is too large to show. `output` may be null.
  virtual void check_fits(Size picture) const = 0;
  virtual Outcome show(const Buffer& input, const Buffer& output) = 0;
};

}  // namespace ks::app
