#pragma once

#include <optional>

#include "core/image/shape.h"
#include "workbench/model/diagnostic.h"

// The //@ lines, which say how to run a file. Their numbers stay C++ expressions, for the compiler to work
// out.
namespace ks::workbench {

struct PictureForm {
  int line = 0;
  int channels = 1;
  bool is_float = false;

  Shape shape_of(Size size) const {
    return {size.width, size.height, channels, is_float ? ValueType::f32 : ValueType::u8};
  }
};

enum class Contents : std::uint8_t { unwritten, zeros, input, values, gaussian };

struct Slider {
  int line = 0;
  std::string name{};
  bool is_float = false;
  double value = 0;
  double least = 0;
  double most = 0;
  double step = 0;  // 0 if none is given
};

struct BufferDirective {
  int line = 0;
  std::string type{};  // uchar, int, unsigned or float
  std::string name{};
  std::string count{};
  Contents contents = Contents::unwritten;
  std::vector<std::string> values{};  // or the Gaussian's size
};

struct LaunchDirective {
  int line = 0;
  std::string kernel{};
  std::string grid{};
  std::string block{};
  std::string shared_bytes = "0";
  std::string arguments{};
};

struct CompareDirective {
  struct Flag {
    std::string name;
    std::string value;
    bool is_expression = false;
  };

  int line = 0;
  std::string operation{};
  std::vector<Flag> flags{};
  std::string within = "0";
  std::string margin = "0";
};

struct Directives {
  static constexpr std::size_t max_launches = 64;
  static constexpr std::size_t max_sliders = 16;

  PictureForm input{};
  PictureForm output{};
  std::vector<std::string> output_size{};  // its width and height, or none
  Contents output_contents = Contents::unwritten;
  std::vector<Slider> sliders{};
  std::vector<BufferDirective> buffers{};
  std::vector<LaunchDirective> launches{};
  std::optional<CompareDirective> compare{};
  std::string guessed_launch{};  // as a //@ line, if the file has none
  std::vector<int> lines{};      // of all //@ lines
};

// Throws SourceError.
Directives parse_directives(std::string_view text);

}  // namespace ks::workbench
