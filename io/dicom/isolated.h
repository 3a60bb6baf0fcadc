#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <string>

namespace ks::io {

// GDCM aborts on many a damaged file, and its codecs print to standard error, so it meets a file's bytes in a
// child process. `work` fills `result_bytes` bytes there and returns whether it could. Nothing comes back if
// it could not, threw, crashed or hung.
std::optional<std::string> run_isolated(std::size_t result_bytes,
                                        const std::function<bool(std::span<char>)>& work);

// No child starts while this is held. One that started while this process is inside GDCM could inherit a lock
// that nobody there will release.
std::unique_lock<std::mutex> hold_back_children();

// For `work` to call: from now on, its process may take this much more memory.
void limit_further_memory(std::size_t bytes);

}  // namespace ks::io
