#pragma once

#include <utility>

namespace ks::ui {

// Owns the name of an OpenGL object.
class GlObject {
 public:
  using Delete = void (*)(unsigned name);

  GlObject(unsigned name, Delete destroy) : name_(name), destroy_(destroy) {}
  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(name_, other.name_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~GlObject() {
    if (name_ != 0) destroy_(name_);
  }

  unsigned name() const { return name_; }

 private:
  unsigned name_;
  Delete destroy_;
};

}  // namespace ks::ui
