#pragma once

#include <tiffio.h>

#include "io/file/input_file.h"

namespace ks::io {

// libtiff's handle on a file. Its messages are kept, not printed.
class TiffFile {
 public:
  explicit TiffFile(std::shared_ptr<const InputFile> file);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  TIFF* get() const { return handle_.get(); }
  std::int64_t size() const { return file_->size(); }
  // Throws Error, with libtiff's last reason.
  [[noreturn]] void refuse_broken() const;

  // A tag of the current page, or `otherwise`. `Value` must be the tag's own type.
  template <class Value>
  Value tag(std::uint32_t name, Value otherwise) const {
    TIFFGetField(get(), name, &otherwise);
    return otherwise;
  }

  // A tag of the current page that holds text, or an empty one.
  std::string text(std::uint32_t name) const;
  // From now on, libtiff gets the bytes that lie this much later than those it asks for.
  void shift_reads(std::uint64_t bytes) { shift_ = bytes; }

 private:
  static tmsize_t read(thandle_t self, void* bytes, tmsize_t count);
  static toff_t seek(thandle_t self, toff_t offset, int whence);
  static int note_error(TIFF* handle, void* self, const char* module, const char* format, va_list arguments);

  std::shared_ptr<const InputFile> file_;
  std::uint64_t offset_ = 0;
  std::uint64_t shift_ = 0;
  std::string reason_ = "no reason given";
  std::unique_ptr<TIFF, decltype(&TIFFClose)> handle_{nullptr, TIFFClose};
};

}  // namespace ks::io
