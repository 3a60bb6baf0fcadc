#pragma once

#include <map>
#include <optional>

#include "app/session/display.h"
#include "engine/run/runner.h"
#include "gpu/runtime/interop.h"
#include "ui/gl/surface.h"

namespace ks::app {

// Gets pictures into OpenGL: from the GPU by interop if that works, and otherwise through the host.
class Presenter final : public Display {
 public:
  Presenter(ui::Surfaces& surfaces, bool may_use_interop);

  void check_fits(Size picture) const override;
  Outcome show(const Buffer& input, const Buffer& output) override;

 private:
  struct Slot {
    void release();

    ui::Surface& surface;
    std::map<std::pair<bool, unsigned>, std::unique_ptr<gpu::SharedWithGl>>
        shared{};   // by (is a buffer, name)
    Buffer held{};  // what the surface shows. Holding it keeps its memory from being reused.
  };

  double fill(Slot& slot, const Buffer& buffer);
  std::optional<double> fill_by_interop(Slot& slot, const Buffer& buffer);

  Slot input_;
  Slot output_;
  std::string why_no_interop_;
  engine::Runner downloader_{1};
};

}  // namespace ks::app
