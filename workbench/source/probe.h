#pragma once

#include <map>

#include "workbench/source/directives.h"

// The probe is a kernel of one thread that is compiled with the user's file. It works out the expressions of
// the //@ lines, so that macros and constants need no parser of ours, and lays out each launch's arguments as
// C++ would.
namespace ks::workbench {

inline constexpr std::string_view main_file = "kernel.cu";
// It takes (double* numbers, char* arguments, const double* sliders, int width, int height, int channels).
inline constexpr std::string_view probe_kernel = "ks_probe";
// Each argument is a word with its size, and then its bytes, padded to whole words.
inline constexpr std::size_t probe_word_bytes = 8;

// The headers that every kernel may include, by name.
std::map<std::string, std::string> standard_headers();

// The user's text as it is compiled. Its lines keep their numbers.
std::string with_prelude(std::string_view text);

// The text with a pointer after each __shared__ array, on the same line, from which a debug build learns its
// type.
std::string with_shared_shapes(std::string text);

// The probe, to follow that text. It writes these numbers: the output's width and height; for each buffer its
// count and its values; for each launch three sides of the block, three of the grid, and the shared bytes;
// and for the comparison its flags' expressions, `within` and `margin`.
std::string probe_source(const Directives& directives);

}  // namespace ks::workbench
