#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "core/base/packing.h"

// What the program and its helper tell each other about users' kernels. Each message lists its members once,
// for both packing and unpacking.
namespace ks::workbench {

struct CompileRequest {
  std::string file_name{};
  std::string source{};
  std::map<std::string, std::string> headers{};
  std::vector<std::string> options{};
  std::vector<std::string> kernels{};  // as C++ names them

  auto members() { return std::tie(file_name, source, headers, options, kernels); }
};

struct CompileReply {
  std::string unavailable_reason{};  // of the compiler itself
  std::string ptx{};                 // empty if it does not compile
  std::string log{};
  std::vector<std::string> kernels{};  // as the PTX names them

  auto members() { return std::tie(unavailable_reason, ptx, log, kernels); }
};

// With no launches, this only asks which GPU there is.
struct GpuRequest {
  struct Array {
    std::string symbol{};  // of a variable of the module to fill; empty for memory to allocate
    std::uint64_t bytes = 0;
    std::string initial{};
    std::uint64_t is_refilled = 0;  // before each timed run, and within its time

    auto members() { return std::tie(symbol, bytes, initial, is_refilled); }
  };
  // An address among the arguments.
  struct Pointer {
    std::uint64_t argument = 0;
    std::uint64_t place = 0;
    std::uint64_t array = 0;
    std::uint64_t offset = 0;

    auto members() { return std::tie(argument, place, array, offset); }
  };
  struct Launch {
    std::string kernel{};
    std::vector<std::uint64_t> sides{};  // three of the grid, three of the block, and the shared bytes
    std::vector<std::string> arguments{};
    std::vector<Pointer> pointers{};

    auto members() { return std::tie(kernel, sides, arguments, pointers); }
  };

  std::string ptx{};
  std::vector<Array> arrays{};  // `in` and `out` first
  std::vector<Launch> launches{};
  std::uint64_t is_timed = 0;  // by many runs, and not only by the one

  auto members() { return std::tie(ptx, arrays, launches, is_timed); }
};

struct GpuReply {
  std::string problem{};
  std::string gpu_name{};
  std::string output{};
  std::uint64_t nanoseconds = 0;
  std::uint64_t copy_nanoseconds = 0;  // of copying `in`, if the run is timed

  auto members() { return std::tie(problem, gpu_name, output, nanoseconds, copy_nanoseconds); }
};

template <class Value>
void pack_into(Packer& packer, Value& value) {
  if constexpr (requires { value.members(); }) {
    std::apply([&](auto&... members) { (pack_into(packer, members), ...); }, value.members());
  } else if constexpr (requires { packer.put(value); }) {
    packer.put(value);
  } else if constexpr (requires { value.second; }) {
    packer.put(value.first);
    packer.put(value.second);
  } else {
    packer.put(value.size());
    for (auto& item : value) pack_into(packer, item);
  }
}

template <class Value>
void unpack_from(Unpacker& unpacker, Value& value) {
  if constexpr (requires { value.members(); }) {
    std::apply([&](auto&... members) { (unpack_from(unpacker, members), ...); }, value.members());
  } else if constexpr (std::is_integral_v<Value>) {
    value = unpacker.number();
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = unpacker.bytes();
  } else {
    for (std::uint64_t count = unpacker.number(); count > 0; --count) {
      if constexpr (requires { value.emplace_back(); }) {
        unpack_from(unpacker, value.emplace_back());
      } else {
        unpack_from(unpacker, value[std::string(unpacker.bytes())]);
      }
    }
  }
}

template <class Message>
std::string packed(Message message) {
  Packer packer;
  pack_into(packer, message);
  return packer.finish();
}

// Throws Error if the bytes are cut short.
template <class Message>
Message unpacked(std::string_view bytes) {
  Unpacker unpacker(bytes);
  Message message;
  unpack_from(unpacker, message);
  return message;
}

}  // namespace ks::workbench
