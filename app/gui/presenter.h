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
  // Call it between frames. Handing a texture from OpenGL to CUDA makes the GPU switch between them twice, so
  // for pictures that keep changing, this does it ahead of time, with a spare one.
  void prepare();

 private:
  struct Slot {
    void drop_spare();
    void release();
    void reshape(ui::Surface& which, const Shape& shape);
    gpu::SharedWithGl& share(const ui::Surface& which);

    ui::Surface& surface;
    std::optional<ui::Surface> spare{};
    bool wants_spare = false;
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
