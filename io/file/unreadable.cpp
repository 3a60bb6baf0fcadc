#include "io/file/unreadable.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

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

constexpr std::array known_files{
    KnownFile{0, "%PDF", "a PDF document", as_png},
    KnownFile{0, "%!PS", "a PostScript drawing", as_png},
    KnownFile{anywhere, "<svg", "an SVG drawing", as_png},
    KnownFile{0, "gimp xcf", "a GIMP project", as_png},
    KnownFile{0, "\xFF\x0A", "a JPEG XL picture", as_png},
    KnownFile{4, "JXL ", "a JPEG XL picture", as_png},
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
    KnownFile{anywhere, "NDims =", "a MetaImage volume", as_nifti},
    KnownFile{0, "\x5C\x01\0\0"sv, "an Analyze header", as_nifti},
    KnownFile{0, "Iout", "an ImageJ ROI", "give it as start points for a clip"},
    KnownFile{0, "PK\x03\x04", "a ZIP archive or an office document", unpack},
    KnownFile{0, "\x1F\x8B", "a gzip archive", unpack},
    KnownFile{0, "7z\xBC\xAF", "a 7-Zip archive", unpack},
    KnownFile{0, "Rar!", "a RAR archive", unpack},
    KnownFile{0, "\0\x05\x16\x07"sv, "macOS's notes on another file", "open the one whose name lacks the ._"},
    KnownFile{0, "version https://git-lfs", "a Git LFS pointer", "get the file itself with git lfs pull"},
    KnownFile{anywhere, "<html", "a web page", "download the picture or the clip itself"},
    KnownFile{4, "ftyp", "an MP4 or MOV clip whose index is missing or damaged, as when it is cut short",
              "copy it again, or let the recording finish"},
};

}  // namespace

void refuse_unreadable(const InputFile& file) {
  const std::string head = file.head(1024);
  for (const KnownFile& known : known_files) {
    const bool matches = known.offset == anywhere ? head.find(known.mark) != std::string::npos
                                                  : head.find(known.mark, known.offset) == known.offset;
    if (matches) throw Error(fmt::format("this is {}, which cannot be opened; {}", known.what, known.advice));
  }
  const bool is_text =
      std::ranges::all_of(head, [](unsigned char c) { return c >= ' ' || (c >= '\t' && c <= '\r'); });
  throw Error(fmt::format("{}; PNG, JPEG, TIFF, DICOM, NIfTI, AVI and MP4 all work",
                          is_text ? "this is text, and not a picture or a clip"
                                  : "not a picture or a clip that can be read, or one cut short"));
}

}  // namespace ks::io
