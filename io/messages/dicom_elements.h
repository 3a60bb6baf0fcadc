#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace ks::io {

// The only elements that are ever looked at, as group and element number. None is about the patient.
enum class DicomTag : std::uint32_t {
  acquisition_time = 0x0008'0032,
  series_description = 0x0008'103E,
  display_rate = 0x0008'2144,
  cine_rate = 0x0018'0040,
  trigger_time = 0x0018'1060,
  frame_time = 0x0018'1063,
  frame_times = 0x0018'1065,
  imager_spacing = 0x0018'1164,
  region_format = 0x0018'6012,
  region_right = 0x0018'601C,
  region_bottom = 0x0018'601E,
  region_unit_x = 0x0018'6024,
  region_unit_y = 0x0018'6026,
  region_step_x = 0x0018'602C,
  region_step_y = 0x0018'602E,
  series = 0x0020'000E,
  series_number = 0x0020'0011,
  instance_number = 0x0020'0013,
  position = 0x0020'0032,
  orientation = 0x0020'0037,
  samples = 0x0028'0002,
  colours = 0x0028'0004,
  planar = 0x0028'0006,
  frames = 0x0028'0008,
  frame_increment = 0x0028'0009,
  rows = 0x0028'0010,
  columns = 0x0028'0011,
  spacing = 0x0028'0030,
  aspect = 0x0028'0034,
  bits_allocated = 0x0028'0100,
  bits_stored = 0x0028'0101,
  high_bit = 0x0028'0102,
  is_signed = 0x0028'0103,
  padding = 0x0028'0120,
  padding_limit = 0x0028'0121,
  spacing_calibration = 0x0028'0A02,
  window_centre = 0x0028'1050,
  window_width = 0x0028'1051,
  intercept = 0x0028'1052,
  slope = 0x0028'1053,
  window_function = 0x0028'1056,
  palette_layout = 0x0028'1101,
  red = 0x0028'1201,
  green = 0x0028'1202,
  blue = 0x0028'1203,
  red_segments = 0x0028'1221,
  green_segments = 0x0028'1222,
  blue_segments = 0x0028'1223,
  table_layout = 0x0028'3002,
  table_data = 0x0028'3006,
  presentation_shape = 0x2050'0020,
};

// Values of elements. Binary numbers are little-endian. A missing element reads as empty, or as `otherwise`.
class DicomElements {
 public:
  void add(DicomTag tag, std::string bytes) { values_.emplace(tag, std::move(bytes)); }

  void replace(DicomTag tag, std::string bytes) { values_[tag] = std::move(bytes); }

  const std::map<DicomTag, std::string>& all() const { return values_; }
  std::string_view bytes(DicomTag tag) const;
  std::string_view text(DicomTag tag) const;
  // Numbers that are written as text. Empty if any is not a number.
  std::vector<double> numbers(DicomTag tag) const;
  double number(DicomTag tag, double otherwise) const;
  // Binary numbers.
  int as_int(DicomTag tag, int otherwise = 0) const;
  std::vector<std::uint16_t> words(DicomTag tag) const;
  double real(DicomTag tag) const;

 private:
  std::map<DicomTag, std::string> values_;
};

}  // namespace ks::io
