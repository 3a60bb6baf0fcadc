#pragma once

#include <string_view>

#include "ui/gl/object.h"

namespace ks::ui {

// A fragment shader that is run over the scissor box.
class Program {
 public:
  // Throws Error if the driver refuses the shader.
  explicit Program(std::string_view fragment_source);

  void use() const;
  int uniform(const char* name) const;

 private:
  GlObject program_;
};

}  // namespace ks::ui
