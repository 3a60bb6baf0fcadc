#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <bit>
#include <set>

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "io/file/text_file.h"
#include "io/tracks/other_tools.h"

// A .roi file is big-endian: a header of 64 bytes, the coordinates, and a second header with the name.
namespace ks::io {
namespace {

constexpr std::string_view roi_mark = "Iout";
constexpr std::size_t roi_header_bytes = 64;
constexpr std::size_t max_roi_marks = 1'000'000;

enum class RoiType : std::uint8_t {
  polygon,
  rectangle,
  oval,
  line,
  free_line,
  polyline,
  none,
  freehand,
  traced,
  angle,
  points
};

class Roi {
 public:
  Roi(std::string_view bytes, int planes) : bytes_(bytes), second_header_(whole(60)), planes_(planes) {
    if (!bytes.starts_with(roi_mark) || bytes.size() < roi_header_bytes) refuse_damaged();
    if (second_header_ + roi_header_bytes > bytes.size() ||
        in_second_header(16) + 2 * in_second_header(20) > bytes.size())
      refuse_damaged();
    if (whole(36) != 0 || type() > RoiType::points || type() == RoiType::none)
      throw Error("a composite ROI is no contour; split it in ImageJ's ROI Manager");
  }

  RoiType type() const { return static_cast<RoiType>(bytes_[6]); }
  bool is_area() const {
    return type() <= RoiType::oval || type() == RoiType::freehand || type() == RoiType::traced;
  }

  // Empty for ImageJ's automatic names, such as 0030-0040.
  std::string name() const {
    const std::size_t start = in_second_header(16);
    if (start == 0) return "";
    const std::string given =
        usual_name(decode_text("\xFE\xFF" + std::string(bytes_.substr(start, 2 * in_second_header(20)))));
    return given.find_first_not_of("0123456789-") == std::string::npos ? "" : given;
  }

  // ImageJ counts frames from 1, and 0 stands for all. Each point of a multi-point ROI may have its own,
  // which counts the planes of all slices and channels.
  int frame_of(std::size_t point) const {
    const std::size_t counters = type() == RoiType::points ? in_second_header(48) : 0;
    if (counters > 0 && counters + 4 * (point + 1) > bytes_.size()) refuse_damaged();
    const std::size_t own = counters == 0 ? 0 : ((whole(counters + 4 * point) >> 8) + planes_ - 1) / planes_;
    for (const std::size_t position : {in_second_header(12), own, in_second_header(8), whole(56)}) {
      if (position > 0) return static_cast<int>(std::min<std::size_t>(position, 1'000'000'000) - 1);
    }
    return 0;
  }

  // An area's outline runs along the pixels' edges. Lines and points count from the pixels' centres.
  std::vector<Point> places() const {
    std::vector<Point> all = stored_places();
    for (Point& place : all) {
      if (!std::isfinite(place.x + place.y)) refuse_damaged();
      if (is_area()) place = place - Point{0.5, 0.5};
    }
    return all;
  }

 private:
  [[noreturn]] static void refuse_damaged() {
    throw Error("the ROI is damaged or cut short; save it again in ImageJ");
  }

  std::size_t whole(std::size_t offset) const { return number_at(bytes_, offset, 4, true); }
  std::size_t in_second_header(std::size_t offset) const {
    return second_header_ == 0 ? 0 : whole(second_header_ + offset);
  }
  double real(std::size_t offset) const { return std::bit_cast<float>(number_at(bytes_, offset, 4, true)); }
  double coordinate(std::size_t offset) const {
    return static_cast<std::int16_t>(number_at(bytes_, offset, 2, true));
  }

  std::vector<Point> stored_places() const {
    constexpr unsigned sub_pixel = 128;
    const bool has_fractions = (number_at(bytes_, 50, 2, true) & sub_pixel) != 0;
    Point corner{coordinate(10), coordinate(8)};
    if (type() == RoiType::line) return {{real(18), real(22)}, {real(26), real(30)}};
    if (type() == RoiType::rectangle || type() == RoiType::oval) {
      const Point size =
          has_fractions ? Point{real(26), real(30)} : Point{coordinate(14), coordinate(12)} - corner;
      if (has_fractions) corner = {real(18), real(22)};
      if (type() == RoiType::oval)
        return ellipse_points(corner + size * 0.5, {size.x / 2, 0}, {0, size.y / 2});
      return {corner, corner + Point{size.x, 0}, corner + size, corner + Point{0, size.y}};
    }
    const std::size_t count = number_at(bytes_, 16, 2, true);
    if (roi_header_bytes + count * (has_fractions ? 12 : 4) > bytes_.size()) refuse_damaged();
    std::vector<Point> all(count);
    for (std::size_t i = 0; i < count; ++i) {
      all[i] = has_fractions ? Point{real(roi_header_bytes + 4 * (count + i)),
                                     real(roi_header_bytes + 4 * (2 * count + i))}
                             : corner + Point{coordinate(roi_header_bytes + 2 * i),
                                              coordinate(roi_header_bytes + 2 * (count + i))};
    }
    return all;
  }

  std::string_view bytes_;
  std::size_t second_header_;
  std::size_t planes_;
};

std::vector<std::string> unzipped_rois(std::string_view bytes) {
  const auto refuse = [] {
    throw Error("the ZIP file is damaged or locked; save it again in ImageJ's ROI Manager");
  };
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is the next argument
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
  if (!archive) {
    zip_source_free(source);
    refuse();
  }
  std::vector<std::string> rois;
  std::uint64_t room = max_small_file_bytes;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index) {
    zip_stat_t entry;
    if (zip_stat_index(archive.get(), index, 0, &entry) != 0) refuse();
    const std::string name = lower_case(entry.name);
    if (!name.ends_with(".roi") || name.starts_with("__macosx")) continue;
    if (entry.size > room || rois.size() == max_points)
      throw Error(
          fmt::format("it is past the limit of {} ROIs and {} MB", max_points, max_small_file_bytes >> 20));
    room -= entry.size;
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive.get(), index, 0),
                                                                  zip_fclose);
    std::string& roi = rois.emplace_back(entry.size, '\0');
    if (!file || zip_fread(file.get(), roi.data(), roi.size()) != std::ssize(roi)) refuse();
  }
  if (rois.empty())
    throw Error("it is a ZIP file without ImageJ's ROIs, such as a spreadsheet; save the points as CSV");
  return rois;
}

// Each ROI's contour. Unnamed points make one contour together, and so do unnamed outlines that each have a
// frame of their own.
std::vector<std::string> contour_names(const std::vector<Roi>& rois) {
  std::set<int> frames;
  std::size_t outlines = 0;
  bool has_points = false;
  for (const Roi& roi : rois) {
    if (!roi.name().empty()) continue;
    has_points |= roi.type() == RoiType::points;
    if (roi.type() == RoiType::points) continue;
    frames.insert(roi.frame_of(0));
    ++outlines;
  }
  if (frames.size() == outlines) outlines = std::min<std::size_t>(outlines, 1);
  const bool wall_is_named = std::ranges::count(rois, inner_wall, &Roi::name) > 0;
  const std::size_t unnamed = outlines + (has_points ? 1 : 0) + (wall_is_named ? 1 : 0);
  std::vector<std::string> names;
  std::size_t next = 0;
  for (const Roi& roi : rois) {
    names.push_back(roi.name());
    if (names.back().empty())
      names.back() =
          default_contour_name(roi.type() == RoiType::points ? outlines : next++ % outlines, unnamed);
  }
  return names;
}

}  // namespace

bool may_be_imagej_rois(std::string_view bytes) {
  return bytes.starts_with(std::string(roi_mark) + '\0') || bytes.starts_with("PK\3\4");
}

std::optional<Marks> parse_imagej_rois(std::string_view bytes, int planes) {
  if (!may_be_imagej_rois(bytes)) return std::nullopt;
  const std::vector<std::string> files =
      bytes.starts_with(roi_mark) ? std::vector{std::string(bytes)} : unzipped_rois(bytes);
  std::vector<Roi> rois;
  rois.reserve(files.size());
  for (const std::string& file : files) rois.emplace_back(file, planes);
  const std::vector<std::string> names = contour_names(rois);
  Marks marks;
  for (std::size_t i = 0; i < rois.size(); ++i) {
    if (rois[i].type() != RoiType::points) marks.closed[names[i]] = rois[i].is_area();
    std::size_t point = 0;
    for (const Point place : rois[i].places())
      marks.all.push_back({.frame = rois[i].frame_of(point++), .contour = names[i], .place = place});
    if (marks.all.size() > max_roi_marks)
      throw Error(fmt::format("it is past the limit of {} places", max_roi_marks));
  }
  marks.number_in_order();
  return marks;
}

}  // namespace ks::io
