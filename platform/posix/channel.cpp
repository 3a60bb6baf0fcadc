#include "platform/posix/channel.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <array>
#include <cstring>

#include "platform/posix/errors.h"

namespace ks::platform {
namespace {

// A message as sendmsg and recvmsg take it. It points into itself, and so is never copied.
struct Envelope {
  Envelope() {
    header.msg_iov = &part;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }
  Envelope(const Envelope&) = delete;
  Envelope& operator=(const Envelope&) = delete;

  std::size_t memory_limit = 0;
  iovec part{&memory_limit, sizeof memory_limit};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(2 * sizeof(int))> control{};
  msghdr header{};
};

Descriptor shared_copy(std::string_view bytes) {
  Descriptor memory(memfd_create("kernelscope", MFD_CLOEXEC));
  if (!memory) throw_errno();
  while (!bytes.empty()) {
    const ssize_t written = write(memory.get(), bytes.data(), bytes.size());
    if (written < 0) throw_errno();
    bytes.remove_prefix(written);
  }
  return memory;
}

}  // namespace

MappedBytes::MappedBytes(const Descriptor& memory, std::size_t size) : size_(size) {
  if (size == 0) return;
  start_ = mmap(nullptr, size, PROT_READ, MAP_SHARED | MAP_POPULATE, memory.get(), 0);
  if (start_ == MAP_FAILED) throw std::bad_alloc();
}

MappedBytes::~MappedBytes() {
  if (size_ > 0) munmap(start_, size_);
}

bool send_message(int socket, std::string_view bytes, std::size_t memory_limit, int file) {
  const Descriptor memory = shared_copy(bytes);
  const std::array descriptors{memory.get(), file};
  const std::size_t length = sizeof(int) * (file < 0 ? 1 : 2);
  Envelope envelope;
  envelope.memory_limit = memory_limit;
  envelope.header.msg_controllen = CMSG_SPACE(length);
  auto* rights = reinterpret_cast<cmsghdr*>(envelope.control.data());
  rights->cmsg_len = CMSG_LEN(length);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(rights), descriptors.data(), length);
  return TEMP_FAILURE_RETRY(sendmsg(socket, &envelope.header, MSG_NOSIGNAL)) > 0;
}

std::optional<Message> receive_message(int socket) {
  Envelope envelope;
  if (TEMP_FAILURE_RETRY(recvmsg(socket, &envelope.header, MSG_CMSG_CLOEXEC)) <= 0) return std::nullopt;
  const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
  if (rights == nullptr || rights->cmsg_type != SCM_RIGHTS) return std::nullopt;
  std::array descriptors{-1, -1};
  std::memcpy(descriptors.data(), CMSG_DATA(rights),
              std::min(rights->cmsg_len - CMSG_LEN(0), sizeof descriptors));
  Message message{0, envelope.memory_limit, Descriptor(descriptors[0]), Descriptor(descriptors[1])};
  struct stat status{};
  if (fstat(message.memory.get(), &status) != 0) return std::nullopt;
  message.size = status.st_size;
  return message;
}

}  // namespace ks::platform
