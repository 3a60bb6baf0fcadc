#include "io/file/unreadable.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "io/file/file_format.h"

namespace ks::io {
namespace {

using namespace std::string_view_literals;

struct KnownFile {
  std::size_t offset;  // of the mark, or `anywhere` in the first bytes
  std::string_view mark;
  std::string_view what;
  std::string_view advice;
};

constexpr std::size_t anywhere = std::string_view::npos;
constexpr std::string_view as_png = "export the picture as PNG";
constexpr std::string_view as_ome = "export it as OME-TIFF, with Fiji for example";
constexpr std::string_view as_nifti = "save it as NIfTI, with ITK-SNAP or 3D Slicer for example";
constexpr std::string_view unpack = "unpack it, and open what it holds";
constexpr std::string_view develop = "export it as JPEG or TIFF from a photo program";

// FFmpeg reads none of these, but may find a preview inside one.
constexpr std::array foreign_files{
    KnownFile{0, "%PDF", "a PDF document", as_png},
    KnownFile{0, "%!PS", "a PostScript drawing", as_png},
    KnownFile{0, "gimp xcf", "a GIMP project", as_png},
    KnownFile{0, "II\xBC", "a JPEG XR picture", as_png},
    KnownFile{4, "ftypcrx", "a camera's raw file", develop},
    KnownFile{0, "FUJIFILMCCD-RAW", "a camera's raw file", develop},
    KnownFile{0, "IIRO", "a camera's raw file", develop},
    KnownFile{0, "IIU\0"sv, "a camera's raw file", develop},
    KnownFile{0, "ZISRAWFILE", "a Zeiss CZI file", as_ome},
    KnownFile{0, "\xDA\xCE\xBE\x0A", "a Nikon ND2 file", as_ome},
    KnownFile{0, "\x70\0\0\0"sv, "a Leica LIF file", as_ome},
    KnownFile{0, "\x89HDF", "an HDF5 file", "save its pictures as TIFF or NIfTI"},
    KnownFile{0, "MATLAB ", "a MATLAB file", "save its pictures as TIFF, with imwrite"},
    KnownFile{0, "\x93NUMPY", "a NumPy array", "save it as TIFF, or open it as a result to compare with"},
    KnownFile{0, "NRRD0", "an NRRD volume", as_nifti},
    KnownFile{0, "\x5C\x01\0\0"sv, "an Analyze header", as_nifti},
    KnownFile{0, "Iout", "an ImageJ ROI", "give it as start points for a clip"},
    KnownFile{0, "PK\x03\x04", "a ZIP archive or an office document", unpack},
    KnownFile{0, "\x1F\x8B\x08", "a gzip archive", unpack},
    KnownFile{0, "7z\xBC\xAF", "a 7-Zip archive", unpack},
    KnownFile{0, "Rar!", "a RAR archive", unpack},
    KnownFile{0, "\0\x05\x16\x07"sv, "macOS's notes on another file", "open the one whose name lacks the ._"},
    KnownFile{0, "version https://git-lfs", "a Git LFS pointer", "get the file itself with git lfs pull"},
};

// A file that FFmpeg reads may have one of these marks too.
constexpr std::array doubtful_files{
    KnownFile{0, "\xFF\x0A", "a JPEG XL picture", as_png},
    KnownFile{4, "JXL ", "a JPEG XL picture", as_png},
    KnownFile{anywhere, "<html", "a web page", "download the picture or the clip itself"},
    KnownFile{anywhere, "<svg", "an SVG drawing", as_png},
    KnownFile{anywhere, "NDims =", "a MetaImage volume", as_nifti},
    KnownFile{4, "ftyp", "an MP4 or MOV clip whose index is missing or damaged, as when it is cut short",
              "copy it again, or let the recording finish"},
};

void refuse_any_of(std::span<const KnownFile> kinds, std::string_view head) {
  for (const KnownFile& known : kinds) {
    const bool matches = known.offset == anywhere ? head.find(known.mark) != std::string::npos
                                                  : head.find(known.mark, known.offset) == known.offset;
    if (matches) throw Error(fmt::format("this is {}, which cannot be opened; {}", known.what, known.advice));
  }
}

// Some programs write a wrong length, and some no end mark, so it takes both.
bool lacks_runs(const InputFile& bmp, std::string_view head) {
  const std::int64_t end = std::int64_t{number_at(head, 10, 4, false)} + number_at(head, 34, 4, false);
  return std::max<std::int64_t>(end, number_at(head, 2, 4, false)) > bmp.size() &&
         bmp.bytes(bmp.size() - 2, 2) != "\0\1"sv;
}

}  // namespace

void refuse_misleading(const InputFile& file) {
  const std::string head = file.head(64);
  refuse_any_of(foreign_files, head);
  if (format_of(file, {}) == FileFormat::run_length_bmp && lacks_runs(file, head))
    throw Error("the BMP is cut short; save or copy it again");
}

void refuse_unreadable(const InputFile& file) {
  const std::string head = file.head(1024);
  refuse_any_of(doubtful_files, head);
  const bool is_text =
      std::ranges::all_of(head, [](unsigned char c) { return c >= ' ' || (c >= '\t' && c <= '\r'); });
  throw Error(fmt::format("{}; PNG, JPEG, TIFF, DICOM, NIfTI, AVI and MP4 all work",
                          is_text ? "this is text, and not a picture or a clip"
                                  : "not a picture or a clip that can be read, or one cut short"));
}

}  // namespace ks::io
