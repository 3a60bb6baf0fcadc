#include <fmt/core.h>

#include "core/base/text.h"
#include "io/file/helper_call.h"
#include "io/messages/heif.h"
#include "io/pictures/readers.h"
#include "io/source/selection.h"
#include "io/source/warnings.h"

namespace ks::io {
namespace {

constexpr std::int64_t max_heif_bytes = 512 << 20;

// Returns a message that holds a HeifAnswer without a problem. `size` is the picture's, or 0x0 for the
// header.
std::string ask_libheif(const InputFile& file, const std::string& format, int image, Size size,
                        const std::stop_token& stop) {
  static platform::Helper helper(platform::helper_program(), "heif");
  // The decoders start a thread for each core, and each thread reserves memory.
  const std::size_t memory = (std::size_t{4} << 30) + std::size_t{32} * size.width * size.height;
  const std::string request = pack(HeifRequest{static_cast<std::size_t>(file.size()), image, size != Size{}});
  std::optional<std::string> message =
      ask_helper(helper, format, {request, file.stream(), helper_deadline, memory}, stop);
  const HeifAnswer answer =
      message ? unpack_heif_answer(*message) : HeifAnswer{.problem = "libheif has failed"};
  if (message && answer.problem.empty()) return std::move(*message);
  if (answer.unsupported)
    throw Error(fmt::format("the libheif here cannot read this {} ({}); export it as JPEG or PNG", format,
                            trim(answer.problem)));
  throw Error(fmt::format("the {} is damaged or cut short ({}); save or copy it again", format,
                          trim(answer.problem)));
}

}  // namespace

Pictures read_heif(const std::shared_ptr<const InputFile>& file, const Selection& selection,
                   const std::stop_token& stop) {
  const std::string format = file->head(64).find("avif") != std::string::npos ? "AVIF" : "HEIC";
  if (file->size() > max_heif_bytes)
    throw Error(fmt::format("it is larger than the limit of {} MB for {}", max_heif_bytes >> 20, format));
  const std::string message = ask_libheif(*file, format, selection.series.value_or(0), {}, stop);
  const HeifAnswer header = unpack_heif_answer(message);
  const int image = chosen_index(selection.series, header.images, "series");
  check_size(header.size);
  SourceInfo info{.size = header.size, .channels = 3, .format = format};
  info.series_names.resize(header.images);
  if (is_hdr(header.transfer)) {
    info.warnings.emplace_back(hdr_warning);
  } else if (header.bits > 8) {
    info.warnings.push_back(scaling_warning(header.bits));
  }
  return {info, [file, format, image, size = header.size](int /*frame*/, const std::stop_token& token) {
            const std::string decoded = ask_libheif(*file, format, image, size, token);
            const HeifAnswer answer = unpack_heif_answer(decoded);
            const Shape shape{size.width, size.height, 3};
            if (answer.size != size || answer.rgb.size() != shape.bytes())
              throw Error("its header and its picture differ in size; export it as JPEG or PNG");
            // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size has been checked
            return Decoded{copy_of(shape, answer.rgb.data(), static_cast<std::ptrdiff_t>(shape.row_bytes())),
                           std::string(answer.opaque ? "" : alpha_warning)};
          }};
}

}  // namespace ks::io
