// Office and browsers exchange PNG files on the clipboard, and older programs and Print Screen only bitmaps.
// GDI+ converts between the two.
#include "platform/clipboard.h"

#include <thread>

#include "platform/windows/com.h"

#include <gdiplus.h>
#include <shlwapi.h>

namespace ks::platform {
namespace {

// Keeps the clipboard and GDI+ open while it exists.
class ClipboardScope {
 public:
  explicit ClipboardScope(const std::stop_token& stop) {
    // Programs that watch the clipboard hold it for a moment after each change.
    for (int tries = 0; OpenClipboard(owner_.get()) == FALSE; ++tries) {
      if (tries == 200 || stop.stop_requested())
        throw std::runtime_error("the program that holds the clipboard does not answer");
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    const Gdiplus::GdiplusStartupInput defaults;
    Gdiplus::GdiplusStartup(&gdiplus_, &defaults, nullptr);
  }
  ClipboardScope(const ClipboardScope&) = delete;
  ClipboardScope& operator=(const ClipboardScope&) = delete;
  ~ClipboardScope() {
    Gdiplus::GdiplusShutdown(gdiplus_);
    CloseClipboard();
  }

 private:
  std::unique_ptr<HWND__, decltype(&DestroyWindow)> owner_{
      CreateWindowW(L"STATIC", nullptr, 0, 0, 0, 0, 0, HWND_MESSAGE, nullptr, nullptr, nullptr),
      DestroyWindow};
  ULONG_PTR gdiplus_ = 0;
};

void put_on_clipboard(UINT format, std::string_view bytes) {
  const HGLOBAL memory = GlobalAlloc(GMEM_MOVEABLE, bytes.size());
  if (memory == nullptr) throw std::bad_alloc();
  bytes.copy(static_cast<char*>(GlobalLock(memory)), bytes.size());
  GlobalUnlock(memory);
  if (SetClipboardData(format, memory) != nullptr) return;
  GlobalFree(memory);
  throw std::runtime_error("the clipboard does not take the picture");
}

// The picture as a file of the encoder's format.
std::string encoded(Gdiplus::Bitmap& picture, const CLSID& encoder) {
  ComPtr<IStream> stream;
  stream.Attach(SHCreateMemStream(nullptr, 0));
  ULARGE_INTEGER size{};
  if (!stream || picture.Save(stream.Get(), &encoder, nullptr) != Gdiplus::Ok)
    throw std::runtime_error("the clipboard's picture cannot be converted");
  require(IStream_Size(stream.Get(), &size));
  std::string bytes(size.QuadPart, '\0');
  require(IStream_Reset(stream.Get()));
  require(IStream_Read(stream.Get(), bytes.data(), size.LowPart));
  return bytes;
}

constexpr CLSID bmp_encoder{0x557CF400, 0x1A04, 0x11D3, {0x9A, 0x73, 0x00, 0x00, 0xF8, 0x1E, 0xF3, 0x2E}};
constexpr CLSID png_encoder{0x557CF406, 0x1A04, 0x11D3, {0x9A, 0x73, 0x00, 0x00, 0xF8, 0x1E, 0xF3, 0x2E}};

}  // namespace

void copy_png(std::string_view png, const std::stop_token& stop) {
  const ClipboardScope scope(stop);
  ComPtr<IStream> stream;
  stream.Attach(SHCreateMemStream(reinterpret_cast<const BYTE*>(png.data()), static_cast<UINT>(png.size())));
  Gdiplus::Bitmap picture(stream.Get());
  const std::string bmp = encoded(picture, bmp_encoder);
  EmptyClipboard();
  put_on_clipboard(RegisterClipboardFormatW(L"PNG"), png);
  put_on_clipboard(CF_DIB, std::string_view(bmp).substr(sizeof(BITMAPFILEHEADER)));
}

std::string paste_png(const std::stop_token& stop) {
  const ClipboardScope scope(stop);
  if (const HANDLE memory = GetClipboardData(RegisterClipboardFormatW(L"PNG"))) {
    const char* bytes = static_cast<const char*>(GlobalLock(memory));
    std::string png = bytes != nullptr ? std::string(bytes, GlobalSize(memory)) : "";
    GlobalUnlock(memory);
    if (png.starts_with("\x89PNG")) return png;
  }
  const HANDLE bitmap = GetClipboardData(CF_BITMAP);
  if (bitmap == nullptr) return "";
  Gdiplus::Bitmap picture(static_cast<HBITMAP>(bitmap), nullptr);
  return encoded(picture, png_encoder);
}

}  // namespace ks::platform
