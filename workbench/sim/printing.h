#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace ks::workbench {

// The bytes from an address to the end of its array. Empty for an address in none.
using BytesFrom = std::function<std::string_view(std::uint64_t address)>;

// What a kernel's printf writes. Its arguments lie one after the other, each aligned to its own size.
std::string printed_text(std::uint64_t format, std::uint64_t arguments, const BytesFrom& bytes_from);

}  // namespace ks::workbench
