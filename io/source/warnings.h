#pragma once

#include <fmt/core.h>

#include <string>

// Warnings that several readers give.
namespace ks::io {

inline constexpr std::string_view alpha_warning =
    "its alpha channel is dropped, so transparent parts show the colours stored beneath them; flatten it "
    "onto a "
    "background to see it as drawn";

inline constexpr std::string_view hdr_warning =
    "it is HDR, and its values are shown as they are, which looks flat; export it as SDR for its true look";

inline constexpr std::string_view stored_order_warning =
    "this workspace counts its frames as they are stored, whatever their series, channel or time; open the "
    "input itself to sort them";

// How the warning about a guessed rate begins.
inline constexpr std::string_view no_rate_warning = "it states no frame rate";

inline std::string scaling_warning(int bits) {
  return fmt::format("its {}-bit values are scaled to 8 bits over their whole range", bits);
}

// The transfer functions PQ and HLG, by their numbers in ITU-T H.273.
inline bool is_hdr(int transfer) {
  return transfer == 16 || transfer == 18;
}

}  // namespace ks::io
