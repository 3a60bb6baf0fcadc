#pragma once

#include "core/base/packing.h"
#include "core/image/shape.h"

// What the program and its helper tell each other about HEIC and AVIF. The file travels beside the request.
namespace ks::io {

struct HeifRequest {
  std::size_t file_bytes = 0;
  int image = 0;  // the primary one is 0
  bool decodes = false;
};

struct HeifAnswer {
  std::string_view problem{};  // if there is one, the rest is not set
  bool unsupported = false;    // the problem is no damage
  int images = 0;
  Size size{};  // upright
  int bits = 0;
  int transfer = 0;  // by its number in ITU-T H.273
  bool opaque = true;
  std::string_view rgb{};  // rows without padding, if the request decodes
};

inline std::string pack(const HeifRequest& request) {
  Packer out;
  out.put(request.file_bytes);
  out.put(request.image);
  out.put(request.decodes ? 1U : 0U);
  return out.finish();
}

inline HeifRequest unpack_heif_request(std::string_view message) {
  Unpacker in(message);
  return {in.number(), in.as_int(), in.number() != 0};
}

inline std::string pack(const HeifAnswer& answer) {
  Packer out;
  out.put(answer.problem);
  for (const int number : {answer.unsupported ? 1 : 0, answer.images, answer.size.width, answer.size.height,
                           answer.bits, answer.transfer, answer.opaque ? 1 : 0})
    out.put(number);
  out.put(answer.rgb);
  return out.finish();
}

// The answer's texts point into the message.
inline HeifAnswer unpack_heif_answer(std::string_view message) {
  Unpacker in(message);
  return {in.bytes(),  in.number() != 0, in.as_int(),      {in.as_int(), in.as_int()},
          in.as_int(), in.as_int(),      in.number() != 0, in.bytes()};
}

}  // namespace ks::io
