#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "platform/posix/descriptor.h"

// Messages between the program and a helper. A socket carries a short header and descriptors, and the bytes
// themselves lie in shared memory.
namespace ks::platform {

// A helper that cannot send its answer exits with this status plus errno.
inline constexpr int channel_failed = 128;

// Bytes that the other side has sent, for as long as this exists.
class MappedBytes {
 public:
  MappedBytes(const Descriptor& memory, std::size_t size);
  MappedBytes(const MappedBytes&) = delete;
  MappedBytes& operator=(const MappedBytes&) = delete;
  ~MappedBytes();

  std::string_view view() const { return {static_cast<const char*>(start_), size_}; }

 private:
  void* start_ = nullptr;
  std::size_t size_;
};

struct Message {
  std::size_t size = 0;
  std::size_t memory_limit = 0;
  Descriptor memory{};
  Descriptor file{};  // optional
};

// Returns false if the other side is gone. `file` may be -1.
bool send_message(int socket, std::string_view bytes, std::size_t memory_limit, int file);
// Waits for one. Nothing if the other side is gone, or has sent something else.
std::optional<Message> receive_message(int socket);

}  // namespace ks::platform
