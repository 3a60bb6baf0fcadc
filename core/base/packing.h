#pragma once

#include <string>

#include "core/base/bytes.h"
#include "core/base/error.h"

// A message between the program and its helper is a run of numbers of eight bytes, and of strings that each
// follow their length.
namespace ks {

class Packer {
 public:
  void put(std::uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8) message_ += static_cast<char>(number >> shift);
  }
  void put(std::string_view bytes) {
    put(bytes.size());
    message_ += bytes;
  }
  std::string finish() { return std::move(message_); }

 private:
  std::string message_;
};

// Throws Error if the message is cut short.
class Unpacker {
 public:
  explicit Unpacker(std::string_view message) : rest_(message) {}

  std::uint64_t number() { return unsigned_in(take(8), false); }
  int as_int() { return static_cast<int>(number()); }
  std::string_view bytes() { return take(number()); }

 private:
  std::string_view take(std::size_t count) {
    if (count > rest_.size())
      throw Error("kernelscope-helper is of another version; install KernelScope again");
    const std::string_view front = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return front;
  }

  std::string_view rest_;
};

}  // namespace ks
