// All that is asked of libheif.

#include <libheif/heif.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "helper/jobs.h"
#include "io/messages/heif.h"
#include "platform/files.h"
#include "platform/library.h"

// libheif brings three video codecs with it, one of them under the GPL, so only this job loads it.
#define KS_HEIF(function) libheif().find<decltype(function)>(#function)

namespace ks::helper {
namespace {

const platform::Library& libheif() {
  static const platform::Library library("heif", 1);
  return library;
}

class HeifFailure : public std::runtime_error {
 public:
  explicit HeifFailure(const heif_error& error) : std::runtime_error(error.message), code(error.code) {}

  heif_error_code code;
};

void check(const heif_error& error) {
  if (error.code != heif_error_Ok) throw HeifFailure(error);
}

// The primary image comes first.
std::vector<heif_item_id> images_in(heif_context* context) {
  std::vector<heif_item_id> images(KS_HEIF(heif_context_get_number_of_top_level_images)(context));
  KS_HEIF(heif_context_get_list_of_top_level_image_IDs)(context, images.data(),
                                                        static_cast<int>(images.size()));
  heif_item_id primary = 0;
  check(KS_HEIF(heif_context_get_primary_image_ID)(context, &primary));
  std::erase(images, primary);
  images.insert(images.begin(), primary);
  return images;
}

int transfer_of(const heif_image_handle* handle) {
  heif_color_profile_nclx* profile = nullptr;
  if (KS_HEIF(heif_image_handle_get_nclx_color_profile)(handle, &profile).code != heif_error_Ok) return 0;
  const int transfer = profile->transfer_characteristics;
  KS_HEIF(heif_nclx_color_profile_free)(profile);
  return transfer;
}

// Returns the colours, and notes their size and whether they are opaque. libheif joins the tiles, and turns,
// mirrors and crops the picture as the file asks.
std::string decode_rgb(const heif_image_handle* handle, io::HeifAnswer& answer) {
  const int step = KS_HEIF(heif_image_handle_has_alpha_channel)(handle) != 0 ? 4 : 3;
  const std::unique_ptr<heif_decoding_options, decltype(&heif_decoding_options_free)> options(
      KS_HEIF(heif_decoding_options_alloc)(), KS_HEIF(heif_decoding_options_free));
  options->convert_hdr_to_8bit = 1;
  heif_image* decoded = nullptr;
  check(KS_HEIF(heif_decode_image)(handle, &decoded, heif_colorspace_RGB,
                                   step == 4 ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB,
                                   options.get()));
  const std::unique_ptr<heif_image, decltype(&heif_image_release)> image(decoded,
                                                                         KS_HEIF(heif_image_release));
  answer.size = {KS_HEIF(heif_image_get_width)(decoded, heif_channel_interleaved),
                 KS_HEIF(heif_image_get_height)(decoded, heif_channel_interleaved)};
  int pitch = 0;
  const std::uint8_t* rows =
      KS_HEIF(heif_image_get_plane_readonly)(decoded, heif_channel_interleaved, &pitch);
  std::string rgb(std::size_t{3} * answer.size.width * answer.size.height, '\0');
  auto to = rgb.begin();
  for (int y = 0; y < answer.size.height; ++y) {
    const std::uint8_t* pixel = rows + std::ptrdiff_t{y} * pitch;
    for (int x = 0; x < answer.size.width; ++x, pixel += step) {
      to = std::copy_n(pixel, 3, to);
      answer.opaque &= step == 3 || pixel[3] == 255;
    }
  }
  return rgb;
}

std::string read_image(const io::HeifRequest& request, const std::string& bytes) {
  [[maybe_unused]] static const heif_error once = KS_HEIF(heif_init)(nullptr);
  const std::unique_ptr<heif_context, decltype(&heif_context_free)> context(KS_HEIF(heif_context_alloc)(),
                                                                            KS_HEIF(heif_context_free));
  check(KS_HEIF(heif_context_read_from_memory_without_copy)(context.get(), bytes.data(), bytes.size(),
                                                            nullptr));
  const std::vector<heif_item_id> images = images_in(context.get());
  io::HeifAnswer answer{.images = static_cast<int>(images.size())};
  if (request.image >= answer.images) return io::pack(answer);

  heif_image_handle* found = nullptr;
  check(KS_HEIF(heif_context_get_image_handle)(context.get(), images[request.image], &found));
  const std::unique_ptr<heif_image_handle, decltype(&heif_image_handle_release)> handle(
      found, KS_HEIF(heif_image_handle_release));
  answer.size = {KS_HEIF(heif_image_handle_get_width)(found), KS_HEIF(heif_image_handle_get_height)(found)};
  answer.bits = KS_HEIF(heif_image_handle_get_luma_bits_per_pixel)(found);
  answer.transfer = transfer_of(found);
  const std::string rgb = request.decodes ? decode_rgb(found, answer) : "";
  answer.rgb = rgb;
  return io::pack(answer);
}

}  // namespace

std::string answer_heif(std::string_view request, std::FILE* file) {
  const io::HeifRequest asked = io::unpack_heif_request(request);
  std::string bytes(asked.file_bytes, '\0');
  bytes.resize(platform::read_at(file, 0, bytes));
  try {
    return read_image(asked, bytes);
  } catch (const HeifFailure& failure) {
    const bool unsupported =
        failure.code == heif_error_Unsupported_feature || failure.code == heif_error_Unsupported_filetype;
    return io::pack(io::HeifAnswer{.problem = failure.what(), .unsupported = unsupported});
  } catch (const std::runtime_error& not_loaded) {
    return io::pack(io::HeifAnswer{.problem = not_loaded.what(), .unsupported = true});
  }
}

}  // namespace ks::helper
