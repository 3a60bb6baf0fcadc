#pragma once

#include <list>
#include <utility>

#include "ui/gl/surface.h"

namespace ks::ui {

// Surfaces for host buffers that nobody changes, kept for as long as they are drawn.
class SurfaceCache {
 public:
  // The surface for a buffer, valid until the frame has been drawn. Throws Error if OpenGL cannot hold the
  // values.
  const Surface& of(const Buffer& values) {
    for (Entry& entry : entries_) {
      if (!entry.values.is(values)) continue;
      entry.used = true;
      return entry.surface;
    }
    Entry entry{values};
    entry.surface.reshape(values.shape());
    entry.surface.upload(values);
    return entries_.emplace_back(std::move(entry)).surface;
  }

  void begin_frame() {
    entries_.remove_if([](Entry& entry) { return !std::exchange(entry.used, false); });
  }

 private:
  struct Entry {
    Buffer values;
    Surface surface{};
    bool used = true;
  };

  std::list<Entry> entries_;
};

}  // namespace ks::ui
