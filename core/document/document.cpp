#include "core/document/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"

namespace ks {

Chain enabled_stages(const Chain& chain, std::size_t last) {
  Chain enabled;
  for (std::size_t i = 0; i < chain.size() && i <= last; ++i) {
    if (chain[i].enabled) enabled.push_back(chain[i]);
  }
  return enabled;
}

std::string describe(const Chain& chain) {
  std::string text;
  for (const Stage& stage : chain) {
    const std::string values = stage.parameters.describe();
    text += fmt::format("{}{}{}{}", text.empty() ? "" : ", ", stage.parameters.operation().title,
                        values.empty() ? "" : " ", values);
  }
  return text;
}

FrameRange Document::frames_to_track(int frames_in_clip) const {
  FrameRange frames = range.value_or(FrameRange{0, frames_in_clip - 1});
  const auto include = [&](int frame) {
    frames = {std::min(frames.first, frame), std::max(frames.last, frame)};
  };
  for (const Contour& contour : contours) {
    include(contour.frame);
    for (const Correction& correction : contour.corrections) include(correction.frame);
  }
  return {std::clamp(frames.first, 0, frames_in_clip - 1), std::clamp(frames.last, 0, frames_in_clip - 1)};
}

void Document::check_fits(const SourceInfo& clip) const {
  for (const Contour& contour : contours) {
    const auto check = [&](Point place, int frame) {
      if (is_inside(place, clip.size) && frame < clip.frames) return;
      throw Error(
          fmt::format("{} has a point at ({:g}, {:g}) in frame {}, outside these {} frames of {}x{} px; is "
                      "it another clip?",
                      contour.name, place.x, place.y, frame, clip.frames, clip.size.width, clip.size.height));
    };
    for (const Point place : contour.points) check(place, contour.frame);
    for (const Correction& correction : contour.corrections) check(correction.place, correction.frame);
  }
}

void Document::set_crop(const std::optional<Crop>& crop) {
  const auto corner = [](const std::optional<Crop>& of) {
    return of ? Point{1.0 * of->x, 1.0 * of->y} : Point{};
  };
  const Point shift = corner(reading.crop) - corner(crop);
  Contours moved = contours;
  for (Contour& contour : moved) {
    const auto move = [&](Point& place) {
      place = place + shift;
      if (crop && !is_inside(place, crop->size))
        throw Error(fmt::format("That would cut off a point of {}", contour.name));
    };
    for (Point& place : contour.points) move(place);
    for (Correction& correction : contour.corrections) move(correction.place);
  }
  contours = std::move(moved);
  rings.reset();
  if (!reference.file.empty()) reference.shift = reference.shift + shift;
  reading.crop = crop;
}

const KernelFile& Document::kernel_file(const Operation& operation) const {
  const auto draft = drafts.find(operation.name);
  return draft != drafts.end() ? draft->second.file : *operation.kernel_file;
}

void Document::forget_clip() {
  // A test pattern would hide the new picture.
  if (enabled_stages(chain).size() > 1 && chain.front().parameters.operation().replaces_input)
    chain.erase(chain.begin());
  Document kept;
  kept.chain = chain;
  kept.convert_to_grey = convert_to_grey;
  kept.reference.chain = reference.chain;
  kept.drafts = drafts;
  kept.examples = examples;
  kept.known_boxes = known_boxes;
  *this = std::move(kept);
}

}  // namespace ks
