#include "ui/tracking/frame_plot.h"

#include "ui/pictures/pane.h"

namespace ks::ui {
namespace {

int stride_for(const Context& context) {
  constexpr int most_points = 2000;
  return std::max(1, context.scene.frames() / most_points);
}

}  // namespace

FramePlot::FramePlot(Context& context, const char* name, const Rect& area, Axis values)
    : Plot(context, area, {"frame", 0, std::max(context.scene.frames() - 1.0, 1.0), false, 1},
           std::move(values)),
      context_(context) {
  ImGui::SetCursorScreenPos(Plot::area().min - vec(em(0.3F), 0));
  ImGui::InvisibleButton(name, Plot::area().size() + vec(em(0.6F), 0));
  context.mark(name, Plot::area());
}

Axis FramePlot::axis_for(const Context& context, std::string title, std::span<const ValueAt> curves,
                         double least_span, bool from_zero) {
  double least = from_zero ? 0 : HUGE_VAL;
  double most = from_zero ? least_span : -HUGE_VAL;
  for (const ValueAt& value_at : curves) {
    for (int frame = 0; frame < context.scene.frames(); frame += stride_for(context)) {
      least = std::fmin(least, value_at(frame));
      most = std::fmax(most, value_at(frame));
    }
  }
  if (least > most) return {std::move(title), 0, least_span};
  const double margin = std::max(0.08 * (most - least), (least_span - (most - least)) / 2);
  return {std::move(title), from_zero ? 0 : least - margin, most + margin};
}

void FramePlot::draw(const ValueAt& value_at, ImU32 colour, float pens, std::span<const int> breaks) const {
  std::vector<ImVec2> run;
  const auto flush = [&] {
    ImGui::GetWindowDrawList()->AddPolyline(run.data(), static_cast<int>(run.size()), colour, 0,
                                            pens * pen(context_));
    run.clear();
  };
  for (int frame = 0; frame < context_.scene.frames(); frame += stride_for(context_)) {
    for (; !breaks.empty() && breaks.front() <= frame; breaks = breaks.subspan(1)) flush();
    const double value = value_at(frame);
    std::isfinite(value) ? run.push_back(at(frame, value)) : flush();
  }
  flush();
}

int FramePlot::frame_at_mouse() const {
  const double share = std::clamp((ImGui::GetMousePos().x - area().min.x) / area().width(), 0.0F, 1.0F);
  return static_cast<int>(std::lround(share * (context_.scene.frames() - 1)));
}

void FramePlot::finish(bool may_scrub) const {
  if (may_scrub && ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
    context_.controls.playing = false;
    context_.controls.frame = frame_at_mouse();
  }
  upright_line(context_.controls.frame, colour::text);
}

}  // namespace ks::ui
