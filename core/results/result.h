#pragma once

#include <concepts>
#include <variant>
#include <vector>

#include "core/results/class_map.h"
#include "core/results/detections.h"
#include "core/results/glyph_field.h"
#include "core/results/labels.h"
#include "core/results/pixels.h"
#include "core/results/point_tracks.h"

namespace ks {

// One of the kinds of result, by value. A new kind joins the list below. The compiler then asks for each
// function of Kind, and for its view in ui/results/.
class ResultKind {
 public:
  ResultKind() = default;
  template <std::derived_from<Kind> Concrete>
  ResultKind(Concrete kind) : kind_(std::move(kind)) {}

  const Kind* operator->() const {
    return std::visit([](const Kind& kind) { return &kind; }, kind_);
  }
  template <class Visitor>
  auto visit(const Visitor& visitor) const {
    return std::visit(visitor, kind_);
  }
  // The concrete kind, for code that made the result and so knows its type.
  template <class Concrete>
  const Concrete& as() const {
    return std::get<Concrete>(kind_);
  }

 private:
  std::variant<PlainPixels, FilteredPixels, RemappedPixels, LabelMap, GlyphField, PointTracks, Detections,
               ClassMap>
      kind_;
};

struct Result {
  ResultKind kind;
  std::vector<Buffer> outputs;
  Buffer backdrop{};  // the input, if the kind is an overlay
};

}  // namespace ks
