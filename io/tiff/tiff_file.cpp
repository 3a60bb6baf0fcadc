#include "io/tiff/tiff_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace ks::io {

TiffFile::TiffFile(std::shared_ptr<const InputFile> file) : file_(std::move(file)) {
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note_error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(
      options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
  const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; };
  const auto close = [](thandle_t) { return 0; };
  const auto length = [](thandle_t self) -> toff_t { return static_cast<TiffFile*>(self)->size(); };
  handle_.reset(TIFFClientOpenExt("TIFF", "rm", this, read, write, seek, close, length, nullptr, nullptr,
                                  options.get()));
  if (!handle_) refuse_broken();
}

void TiffFile::refuse_broken() const {
  throw Error(fmt::format("the TIFF is damaged, cut short or of an unusual kind ({}); save or copy it again",
                          reason_));
}

std::string TiffFile::text(std::uint32_t name) const {
  const TIFFField* field = TIFFFindField(get(), name, TIFF_ASCII);
  if (field == nullptr) return "";
  if (TIFFFieldPassCount(field) == 0) return tag<const char*>(name, "");
  // A tag that libtiff does not know comes with its length.
  std::uint32_t length = 0;
  const char* start = nullptr;
  if (TIFFGetField(get(), name, &length, &start) == 0 || start == nullptr) return "";
  return {start, std::find(start, start + length, '\0')};
}

tmsize_t TiffFile::read(thandle_t self, void* bytes, tmsize_t count) {
  auto& tiff = *static_cast<TiffFile*>(self);
  const tmsize_t done =
      std::max<tmsize_t>(tiff.file_->read_at(static_cast<std::int64_t>(tiff.offset_ + tiff.shift_),
                                             {static_cast<char*>(bytes), static_cast<std::size_t>(count)}),
                         0);
  tiff.offset_ += done;
  return done;
}

toff_t TiffFile::seek(thandle_t self, toff_t offset, int whence) {
  auto& tiff = *static_cast<TiffFile*>(self);
  if (whence == SEEK_CUR) offset += tiff.offset_;
  if (whence == SEEK_END) offset += tiff.size();
  return tiff.offset_ = offset;
}

int TiffFile::note_error(TIFF* /*handle*/, void* self, const char* /*module*/, const char* format,
                         va_list arguments) {
  std::array<char, 200> text{};
  if (std::vsnprintf(text.data(), text.size(), format, arguments) > 0)
    static_cast<TiffFile*>(self)->reason_ = text.data();
  return 1;
}

}  // namespace ks::io
