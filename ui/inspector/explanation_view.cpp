#include "ui/inspector/explanation_view.h"

#include <fmt/core.h>

#include "ui/inspector/steps.h"

namespace ks::ui {
namespace {

Probe probe_of(const Explanation& explanation) {
  return std::visit([](const auto& kind) { return kind.probe; }, explanation);
}

// How many channels the user can follow: more than one only where each channel is filtered separately.
int channels_of(const Explanation& explanation) {
  return std::visit(
      [](const auto& kind) {
        if constexpr (requires { kind.channels; }) return kind.channels;
        return 1;
      },
      explanation);
}

std::optional<int> pick_channel(const Context& context, int channel) {
  constexpr std::array names{"R", "G", "B"};
  std::optional<int> picked;
  align_right(buttons_width({"R", "G", "B"}));
  for (int i = 0; i < std::ssize(names); ++i) {
    if (i > 0) ImGui::SameLine();
    if (button(context, names.at(i), "Follow this channel. Each is filtered on its own.", i == channel))
      picked = i;
  }
  return picked;
}

}  // namespace

std::optional<int> draw_explanation(const Context& context, const Explanation& explanation) {
  const Probe probe = probe_of(explanation);
  ImGui::AlignTextToFramePadding();
  heading(context, fmt::format("Pixel ({}, {})", probe.x, probe.y));
  const std::optional<int> channel =
      channels_of(explanation) > 1 ? pick_channel(context, probe.channel) : std::nullopt;
  std::visit([&](const auto& kind) { draw_steps(context, kind); }, explanation);
  return channel;
}

void overlay_explanation(const PictureCanvas& canvas, const Explanation& explanation) {
  const Probe probe = probe_of(explanation);
  std::visit([&](const auto& kind) { draw_marks(canvas, kind); }, explanation);
  canvas.outline(square_at(probe.x, probe.y, 1), probe_mark);
}

}  // namespace ks::ui
