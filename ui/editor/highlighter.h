#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace ks::ui::code {

enum class Syntax : unsigned char {
  plain,
  keyword,
  type,
  cuda,  // __global__, threadIdx, atomicAdd
  number,
  string,
  comment,
  preprocessor,
  directive,  // a line that starts with //@
};

// What each byte of a CUDA C++ text is part of. Words that start with one of `cuda_prefixes` count as CUDA's.
std::vector<Syntax> highlight(std::string_view text, std::span<const std::string_view> cuda_prefixes = {});

// The partner of the bracket at that offset. Brackets in comments and strings have none.
std::optional<std::size_t> matching_bracket(std::string_view text, std::span<const Syntax> syntax,
                                            std::size_t at);

}  // namespace ks::ui::code
