#pragma once

#include <span>

#include "core/image/frame_source.h"
#include "io/messages/dicom.h"

namespace ks::io {

// A table of DICOM's, which holds its ends for values beyond them.
struct LookupTable {
  int first = 0;
  int bits = 16;
  std::vector<std::uint16_t> entries{};

  std::uint16_t at(double value) const;
};

// DICOM's way from a stored grey value to a measured one, and from that to brightness.
class GreyTransform {
 public:
  // Throws Error for a damaged table.
  explicit GreyTransform(const DicomHeader& header);

  // Whether 8-bit values must be treated as measured ones, and not shown as they are.
  bool changes_values() const;
  // Gives a deep picture's info the window or the curve that the file asks for.
  void set_look(SourceInfo& info) const;
  // Turns stored values into measured ones. Padding becomes not-a-number.
  void measure(std::span<float> row, int frame) const;

 private:
  struct Rescale {
    double slope = 1;
    double intercept = 0;
    bool operator==(const Rescale&) const = default;
  };

  std::vector<Rescale> rescales_;  // of each frame, the last also of all after it
  LookupTable modality_;
  LookupTable voi_;
  std::optional<Levels> padding_;
  std::optional<Levels> window_;
  bool is_sigmoid_;
};

}  // namespace ks::io
