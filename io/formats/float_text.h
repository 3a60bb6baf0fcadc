#pragma once

#include <span>
#include <string>

namespace ks::io {

// Appends each value and a comma, with digits enough to give the same float back.
void append_floats(std::string& text, std::span<const float> values);

}  // namespace ks::io
