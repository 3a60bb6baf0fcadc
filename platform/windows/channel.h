#pragma once

#include <optional>

#include "platform/windows/win32.h"

// Messages between the program and a helper. A pipe carries a short header, and the bytes themselves lie in
// shared memory. Every handle in a header is the helper's, since only the program may move handles.
namespace ks::platform {

// The helper's exit status after a job has failed. The Task Manager ends a process with 1.
inline constexpr DWORD job_failed = 70;

// The program's first message, on the helper's standard input.
struct Welcome {
  HANDLE answers = nullptr;   // a pipe
  HANDLE answered = nullptr;  // an event, because no one can wait on such a pipe with a time limit
};

struct Header {
  std::size_t size = 0;
  HANDLE memory = nullptr;
  HANDLE file = nullptr;  // optional
};

using MappedView = std::unique_ptr<char, decltype(&UnmapViewOfFile)>;

inline MappedView view_of(const Handle& memory, DWORD access, std::size_t size) {
  MappedView view(static_cast<char*>(MapViewOfFile(memory.get(), access, 0, 0, size)), UnmapViewOfFile);
  if (!view) throw std::bad_alloc();
  return view;
}

inline Handle shared_copy(std::string_view bytes) {
  const std::size_t size = bytes.size() + 1;  // a mapping cannot be empty
  Handle memory =
      owned(CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, static_cast<DWORD>(size >> 32),
                               static_cast<DWORD>(size), nullptr));
  bytes.copy(view_of(memory, FILE_MAP_WRITE, size).get(), bytes.size());
  return memory;
}

// Returns false if the other side is gone.
template <class Message>
bool write_message(HANDLE pipe, const Message& message) {
  DWORD written = 0;
  return WriteFile(pipe, &message, sizeof message, &written, nullptr) != FALSE;
}

// Waits for one. Nothing if the other side is gone.
template <class Message>
std::optional<Message> read_message(HANDLE pipe) {
  Message message;
  DWORD got = 0;
  if (ReadFile(pipe, &message, sizeof message, &got, nullptr) == FALSE || got != sizeof message)
    return std::nullopt;
  return message;
}

}  // namespace ks::platform
