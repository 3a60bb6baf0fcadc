#include "app/gui/presenter.h"

#include <utility>

#include "core/base/error.h"

namespace ks::app {
namespace {

std::pair<bool, unsigned> key_of(const ui::Surface& surface) {
  return {surface.is_buffer(), surface.storage()};
}

}  // namespace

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

void Presenter::prepare() {
  for (Slot* slot : {&input_, &output_}) {
    if (!std::exchange(slot->wants_spare, false)) continue;
    try {
      ui::Surface& spare = slot->spare ? *slot->spare : slot->spare.emplace();
      slot->reshape(spare, slot->surface.shape());
      slot->share(spare);
      // The next picture may have another format, and so another texture.
      for (const auto& [key, object] : slot->shared) {
        if (key != key_of(slot->surface)) object->take();
      }
    } catch (const Error&) {
      // The next picture does without a spare, and reports what is wrong if it fails too.
      slot->drop_spare();
    }
  }
}

void Presenter::Slot::drop_spare() {
  shared.clear();  // CUDA must let go first
  spare.reset();
  wants_spare = false;
}

void Presenter::Slot::release() {
  drop_spare();
  held = {};
  surface = ui::Surface();
}

void Presenter::Slot::reshape(ui::Surface& which, const Shape& shape) {
  if (!which.has_room_for(shape)) shared.clear();
  which.reshape(shape);
}

gpu::SharedWithGl& Presenter::Slot::share(const ui::Surface& which) {
  std::unique_ptr<gpu::SharedWithGl>& object = shared[key_of(which)];
  if (!object)
    object = which.is_buffer() ? gpu::share_buffer(which.storage()) : gpu::share_texture(which.storage());
  return *object;
}

double Presenter::fill(Slot& slot, const Buffer& buffer) {
  // Beside the copying of a larger picture, the wait that a spare saves is not worth its memory.
  constexpr std::size_t largest_spared_bytes = 64 << 20;
  if (slot.held.is(buffer)) return 0;
  slot.held = {};
  const Shape& shape = buffer.shape();
  const bool direct =
      buffer.memory() == Memory::device && why_no_interop_.empty() && !ui::Surface::must_fold(shape);
  if (!direct) slot.drop_spare();
  if (slot.spare && slot.spare->has_room_for(shape)) std::swap(slot.surface, *slot.spare);
  slot.wants_spare = direct && slot.surface.has_room_for(shape) && shape.bytes() <= largest_spared_bytes;
  slot.reshape(slot.surface, shape);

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
    return slot.share(slot.surface).write(buffer);
  } catch (const Error& error) {
    // Interop fails if, for example, another GPU or a remote desktop draws the window.
    why_no_interop_ = error.what();
    slot.drop_spare();
    return std::nullopt;
  }
}

}  // namespace ks::app
