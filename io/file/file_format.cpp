#include "io/file/file_format.h"

#include <algorithm>
#include <array>

#include "io/file/gzip.h"
#include "io/file/paths.h"

namespace ks::io {
namespace {

using namespace std::string_view_literals;

bool is_dicom(std::string_view head) {
  if (head.size() >= 132 && head.substr(128, 4) == "DICM") return true;
  // Old files lack the DICM mark, and start with one of the first elements of group 2 or 8.
  const std::uint32_t group = number_at(head, 0, 2, false);
  if (head.size() < 132 || (group != 2 && group != 8) || number_at(head, 2, 2, false) > 0x16) return false;
  const std::string_view type = head.substr(4, 2);
  return type == "UL" || type == "CS" || type == "UI" || type == "OB" ||
         number_at(head, 4, 4, false) - 1 < 128;
}

// The header's size is checked too, since "BM" alone would also fit many a text file.
bool is_bmp(std::string_view head) {
  const std::uint32_t header_bytes = number_at(head, 14, 4, false);
  return head.starts_with("BM") && header_bytes >= 12 && header_bytes <= 124;
}

bool has_runs(std::string_view bmp) {
  const std::uint32_t compression = number_at(bmp, 30, 4, false);
  return number_at(bmp, 14, 4, false) >= 40 && (compression == 1 || compression == 2);
}

bool is_pnm(std::string_view head) {
  if (head.size() < 4 || head[0] != 'P' || head[1] < '1' || head[1] > '6') return false;
  const std::size_t next = head.find_first_not_of(" \t\r\n", 2);
  return next != std::string_view::npos &&
         (head[next] == '#' || (next > 2 && head[next] >= '0' && head[next] <= '9'));
}

// Still pictures in HEIF's container, which HEIC and AVIF share with MP4. Sequences have other brands.
bool is_heif(std::string_view head) {
  constexpr std::array brands{"heic"sv, "heix"sv, "heim"sv, "heis"sv, "mif1"sv, "mif2"sv, "avif"sv};
  return head.size() >= 12 && head.substr(4, 4) == "ftyp" &&
         std::ranges::count(brands, head.substr(8, 4)) > 0;
}

// The header begins with its own length, in either byte order, and holds a mark such as "n+1".
bool is_nifti(std::string_view head) {
  const auto has = [&](std::uint32_t length, std::size_t mark, char version) {
    return (number_at(head, 0, 4, false) == length || number_at(head, 0, 4, true) == length) &&
           head.size() > mark + 3 && head[mark] == 'n' && head[mark + 2] == version;
  };
  return has(348, 344, '1') || has(540, 4, '2');
}

}  // namespace

FileFormat format_of(const InputFile& file, const std::filesystem::path& name) {
  constexpr std::size_t head_bytes = 348;
  const std::string head = file.head(head_bytes);
  if (is_dicom(head)) return FileFormat::dicom;  // first, since some begin like a TIFF
  if (head.starts_with("\x89PNG")) return FileFormat::png;
  if (head.starts_with("\xFF\xD8\xFF")) return FileFormat::jpeg;
  if (head.starts_with("GIF8")) return FileFormat::gif;
  for (const std::string_view mark : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (head.starts_with(mark)) return FileFormat::tiff;
  }
  if (head.starts_with("RIFF") && head.find("WEBP", 8) == 8) return FileFormat::webp;
  if (is_heif(head)) return FileFormat::heif;
  if (is_nifti(is_gzip(head) ? inflate_gzip(file, head_bytes) : head)) return FileFormat::nifti;
  if (is_bmp(head)) return has_runs(head) ? FileFormat::run_length_bmp : FileFormat::bmp;
  if (is_pnm(head)) return FileFormat::pnm;
  return extension_of(name) == ".tga" ? FileFormat::tga : FileFormat::other;
}

bool is_image_file(const std::filesystem::path& path) {
  constexpr std::array extensions{".png"sv, ".jpg"sv,  ".jpeg"sv, ".gif"sv,  ".bmp"sv,  ".pbm"sv,  ".pgm"sv,
                                  ".ppm"sv, ".pnm"sv,  ".tif"sv,  ".tiff"sv, ".dcm"sv,  ".webp"sv, ".jp2"sv,
                                  ".tga"sv, ".heic"sv, ".avif"sv, ".jxl"sv,  ".heif"sv, ".nii"sv};
  if (std::ranges::count(extensions, extension_of(path)) > 0) return true;
  if (path.filename() == "DICOMDIR") return false;  // a table of contents
  try {
    return format_of(InputFile(path), path) != FileFormat::other;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace ks::io
