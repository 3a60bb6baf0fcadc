#pragma once

#include <string_view>

// Files that the build links into the program. Each ends in a zero byte, past its size.
namespace ks::embedded {

std::string_view regular_font();
std::string_view bold_font();
std::string_view code_font();
std::string_view cover_shader();
std::string_view picture_shader();
std::string_view glyphs_shader();

}  // namespace ks::embedded
