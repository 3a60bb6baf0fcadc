#include "io/learning/scribbles.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/learning/model.h"
#include "io/file/file_format.h"
#include "io/source/adjusted_source.h"
#include "io/source/chunks.h"
#include "io/source/open_source.h"

namespace ks::io {
namespace {

Buffer labels_of_values(View<const float> values) {
  Buffer labels({values.width, values.height});
  for (int y = 0; y < values.height; ++y) {
    for (int x = 0; x < values.width; ++x) {
      const float value = values(x, y);
      if (!(value >= 0 && value <= UINT8_MAX) || value != std::floor(value))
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

Scribbles scribbles_in(FrameSource& source, const std::filesystem::path& path) {
  const InputFile file(path);
  const FileFormat format = format_of(file, path);
  if (format == FileFormat::jpeg)
    throw Error("JPEG changes the numbers of the classes; save the scribbles as PNG");
  if (source.info().deep) return {labels_of_values(source.read_original(0).view<const float>())};
  BufferPool pool;
  const Buffer picture = source.read(0, Colour::as_stored, pool);
  if (picture.shape().channels == 1) return {picture};
  std::vector<std::string> colours = png_palette(file, format);
  if (!colours.empty()) return {labels_of_colours(picture.pixels(), colours)};

  const auto is_grey = [](const std::string& colour) {
    return colour[0] == colour[1] && colour[0] == colour[2];
  };
  colours = {std::string(3, '\0')};
  Scribbles scribbles{labels_of_colours(picture.pixels(), colours)};
  if (std::ranges::all_of(colours, is_grey)) {
    colours.resize(256);
    for (std::size_t level = 0; level < colours.size(); ++level)
      colours[level].assign(3, static_cast<char>(level));
    return {labels_of_colours(picture.pixels(), colours)};
  }
  scribbles.warning =
      "it is in colour, so black is unmarked, and the other colours are numbered as they first occur from "
      "the top";
  return scribbles;
}

}  // namespace

Scribbles read_scribbles(const std::filesystem::path& path, const SourceInfo& picture) {
  std::unique_ptr<FrameSource> source = open_source(path);
  const Size size = source->info().size;
  if (size == picture.uncropped_size && size != picture.size)
    source = with_options(*source, {.crop = picture.crop});
  return naming_file(path, [&] {
    if (source->info().size != picture.size)
      throw Error(
          fmt::format("it is {}x{} px, and the picture is {}x{}; the scribbles must have the picture's size",
                      size.width, size.height, picture.size.width, picture.size.height));
    return scribbles_in(*source, path);
  });
}

}  // namespace ks::io
