#pragma once

#include <cstdint>

// Each array has a number, and a range of addresses far from all others, so that an index which runs off its
// end still tells which array was meant.
namespace ks::workbench {

inline constexpr int address_bits = 40;
// Shared memory is also reached by 32-bit addresses, which leave less room.
inline constexpr int short_address_bits = 24;

inline constexpr std::uint32_t dynamic_shared_array = 1;
inline constexpr std::uint32_t first_shared_array = 2;
inline constexpr std::uint32_t first_buffer = 256;  // `in`, then `out`, then those of the //@ buffer lines
inline constexpr std::uint32_t max_buffers = 64;
inline constexpr std::uint32_t first_variable = first_buffer + max_buffers;  // then the kernel's local arrays

constexpr std::uint64_t address_of(std::uint32_t array) {
  return std::uint64_t{array} << address_bits;
}

constexpr std::uint32_t array_at(std::uint64_t address) {
  return static_cast<std::uint32_t>((address + (std::uint64_t{1} << (address_bits - 1))) >> address_bits);
}

constexpr std::uint64_t from_short_address(std::uint32_t address) {
  const std::uint32_t array = (address + (1U << (short_address_bits - 1))) >> short_address_bits;
  return address_of(array) + static_cast<std::int32_t>(address - (array << short_address_bits));
}

constexpr std::uint32_t to_short_address(std::uint64_t address) {
  return (array_at(address) << short_address_bits) + static_cast<std::uint32_t>(address);
}

}  // namespace ks::workbench
