#pragma once

#include <string_view>

#include "ui/gl/object.h"

namespace ks::ui {

// A fragment shader that is run over the scissor box.
class Program {
 public:
  // The source is GLSL 3.30 without its version line, and is compiled with `macro` defined. Throws Error if
  // the driver refuses it.
  explicit Program(std::string_view fragment_source, std::string_view macro = {});

  void use() const;
  int uniform(const char* name) const;

 private:
  GlObject program_;
};

}  // namespace ks::ui
