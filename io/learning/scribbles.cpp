#include "io/learning/scribbles.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/learning/model.h"
#include "core/paint/view_painter.h"
#include "io/file/file_format.h"
#include "io/pictures/readers.h"
#include "io/source/chunks.h"
#include "io/source/open_source.h"
#include "io/source/warnings.h"

namespace ks::io {
namespace {

Buffer labels_of_values(View<const float> values) {
  Buffer labels({values.width, values.height});
  for (int y = 0; y < values.height; ++y) {
    for (int x = 0; x < values.width; ++x) {
      const float value = values(x, y);
      if (value < 0 || value > UINT8_MAX || value != std::floor(value))
        throw Error(fmt::format("it holds the value {:g}, and classes are whole numbers up to 255", value));
      labels.mutable_pixels()(x, y) = static_cast<std::uint8_t>(value);
    }
  }
  return labels;
}

// Each pixel's index among the colours, of three bytes each. A colour that is not among them is added.
Buffer labels_of_colours(Pixels picture, std::vector<std::string>& colours) {
  const std::size_t most = std::max<std::size_t>(colours.size(), TextureModel::max_classes + 1);
  Buffer labels({picture.width, picture.height});
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const std::string colour(&picture(x, y), &picture(x, y) + 3);
      const auto index = std::ranges::find(colours, colour) - colours.begin();
      if (index == std::ssize(colours)) colours.push_back(colour);
      if (colours.size() > most)
        throw Error(
            fmt::format("it has more than {} colours; paint on black with a hard brush, and save as PNG",
                        TextureModel::max_classes));
      labels.mutable_pixels()(x, y) = static_cast<std::uint8_t>(index);
    }
  }
  return labels;
}

std::vector<std::string> png_palette(const InputFile& file, FileFormat format) {
  std::vector<std::string> colours;
  const Chunks chunks = format == FileFormat::png ? png_chunks(file) : Chunks{};
  if (!chunks.contains("PLTE")) return colours;
  const std::string bytes =
      file.bytes(chunks.at("PLTE").offset, std::min<std::size_t>(chunks.at("PLTE").bytes, 768));
  for (std::size_t i = 0; i + 3 <= bytes.size(); i += 3) colours.push_back(bytes.substr(i, 3));
  return colours;
}

// Numbers the colours as they first occur. Unmarked is what is transparent, or else black, or else the
// commonest colour.
Scribbles scribbles_in_colour(Pixels picture, const Buffer& alpha) {
  std::vector<std::string> colours;
  const Buffer indices = labels_of_colours(picture, colours);
  const MutablePixels labels = indices.mutable_pixels();
  std::vector<int> counts(colours.size());
  for (int y = 0; y < labels.height; ++y) {
    for (int x = 0; x < labels.width; ++x) ++counts[labels(x, y)];
  }
  const auto black = std::ranges::find(colours, std::string(3, '\0'));
  const auto ground =
      black != colours.end() ? black - colours.begin() : std::ranges::max_element(counts) - counts.begin();
  const auto is_grey = [](const std::string& colour) {
    return colour[0] == colour[1] && colour[0] == colour[2];
  };
  const bool has_numbers = std::ranges::all_of(colours, is_grey);
  std::vector<std::uint8_t> numbers(colours.size());
  std::uint8_t classes = 0;
  for (int y = 0; y < labels.height; ++y) {
    for (int x = 0; x < labels.width; ++x) {
      const int index = labels(x, y);
      const bool is_marked = alpha ? alpha.pixels()(x, y) > INT8_MAX : has_numbers || index != ground;
      if (is_marked && numbers[index] == 0) numbers[index] = has_numbers ? picture(x, y) : ++classes;
      labels(x, y) = is_marked ? numbers[index] : 0;
    }
  }
  return {indices,
          has_numbers ? "" : "it is in colour, so its colours are numbered as they first occur from the top"};
}

Scribbles scribbles_in(FrameSource& source, const std::filesystem::path& path) {
  const InputFile file(path);
  const FileFormat format = format_of(file, path);
  if (format == FileFormat::jpeg)
    throw Error("JPEG changes the numbers of the classes; save the scribbles as PNG");
  if (source.info().deep) return {labels_of_values(source.read_original(0).view<const float>())};
  BufferPool pool;
  const Buffer picture = source.read(0, Colour::as_stored, pool);
  std::vector<std::string> palette = png_palette(file, format);
  if (picture.shape().channels == 3 && !palette.empty())
    return {labels_of_colours(picture.pixels(), palette)};
  const bool is_layer =
      format == FileFormat::png && std::ranges::count(source.info().warnings, alpha_warning) > 0;
  const Buffer alpha = is_layer ? read_alpha_with_stb(file, format) : Buffer();
  if (picture.shape().channels == 1 && !alpha) return {picture};
  return scribbles_in_colour(
      map_colours(picture, [](int /*x*/, int /*y*/, Rgb colour) { return colour; }).pixels(), alpha);
}

}  // namespace

Scribbles read_scribbles(const std::filesystem::path& path, const SourceInfo& picture) {
  const std::unique_ptr<FrameSource> source = open_source(path);
  const Size size = source->info().size;
  return naming_file(path, [&] {
    if (size != picture.size && size != picture.uncropped_size)
      throw Error(
          fmt::format("it is {}x{} px, and the picture is {}x{}; the scribbles must have the picture's size",
                      size.width, size.height, picture.size.width, picture.size.height));
    Scribbles scribbles = scribbles_in(*source, path);
    if (size != picture.size)
      scribbles.labels = copy_of({picture.size.width, picture.size.height},
                                 &scribbles.labels.pixels()(picture.crop.x, picture.crop.y),
                                 static_cast<std::ptrdiff_t>(scribbles.labels.pitch()));
    return scribbles;
  });
}

}  // namespace ks::io
