#include "app/gui/presenter.h"

#include "core/base/error.h"

namespace ks::app {

Presenter::Presenter(ui::Surfaces& surfaces, bool may_use_interop)
    : input_{surfaces.input},
      output_{surfaces.output},
      why_no_interop_(may_use_interop ? "" : "--display host-copy was given") {}

void Presenter::check_fits(Size picture) const {
  ui::Surface::check_fits({picture.width, picture.height});
}

Display::Outcome Presenter::show(const Buffer& input, const Buffer& output) {
  // What the last picture size needed is freed, in every format.
  if (input.shape().size() != input_.surface.shape().size()) {
    downloader_ = engine::Runner(1);
    input_.release();
    if (output) output_.release();
  }
  Outcome outcome{.milliseconds = fill(input_, input)};
  try {
    if (output) outcome.milliseconds += fill(output_, output);
  } catch (const Error& error) {
    outcome.why_no_output = error.what();
  }
  outcome.interop = input.memory() == Memory::device && !input_.shared.empty() && why_no_interop_.empty();
  outcome.why_no_interop =
      ui::Surface::must_fold(input.shape()) ? "the picture is larger than a texture" : why_no_interop_;
  return outcome;
}

void Presenter::Slot::release() {
  shared.clear();  // CUDA must let go first
  held = {};
  surface = ui::Surface();
}

double Presenter::fill(Slot& slot, const Buffer& buffer) {
  if (slot.held.is(buffer)) return 0;
  slot.held = {};
  const bool direct =
      buffer.memory() == Memory::device && why_no_interop_.empty() && !ui::Surface::must_fold(buffer.shape());
  if (!direct || !slot.surface.has_room_for(buffer.shape())) slot.shared.clear();
  slot.surface.reshape(buffer.shape());

  std::optional<double> milliseconds = direct ? fill_by_interop(slot, buffer) : std::nullopt;
  if (!milliseconds) {
    const Stopwatch stopwatch;
    slot.surface.upload(downloader_.on_host(buffer));
    milliseconds = stopwatch.milliseconds();
  }
  slot.held = buffer;
  return *milliseconds;
}

std::optional<double> Presenter::fill_by_interop(Slot& slot, const Buffer& buffer) {
  try {
    const unsigned name = slot.surface.storage();
    std::unique_ptr<gpu::SharedWithGl>& shared = slot.shared[{slot.surface.is_buffer(), name}];
    if (!shared) shared = slot.surface.is_buffer() ? gpu::share_buffer(name) : gpu::share_texture(name);
    return shared->write(buffer);
  } catch (const Error& error) {
    // Interop fails if, for example, another GPU or a remote desktop draws the window.
    why_no_interop_ = error.what();
    slot.shared.clear();
    return std::nullopt;
  }
}

}  // namespace ks::app
