#include "platform/fonts.h"

#include <vector>

#include "platform/windows/com.h"

#include <dwrite.h>

namespace ks::platform {
namespace {

// The regular style of each family. Those that Windows uses for its own interface come first.
std::vector<ComPtr<IDWriteFont>> fonts_in_order_of_preference() {
  ComPtr<IDWriteFactory> factory;
  ComPtr<IDWriteFontCollection> installed;
  if (FAILED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                 reinterpret_cast<IUnknown**>(factory.GetAddressOf()))) ||
      FAILED(factory->GetSystemFontCollection(&installed, FALSE)))
    return {};
  std::vector<ComPtr<IDWriteFont>> fonts;
  const auto add = [&](UINT32 index) {
    ComPtr<IDWriteFontFamily> family;
    ComPtr<IDWriteFont> font;
    if (SUCCEEDED(installed->GetFontFamily(index, &family)) &&
        SUCCEEDED(family->GetFirstMatchingFont(DWRITE_FONT_WEIGHT_NORMAL, DWRITE_FONT_STRETCH_NORMAL,
                                               DWRITE_FONT_STYLE_NORMAL, &font)) &&
        font->IsSymbolFont() == FALSE)
      fonts.push_back(font);
  };
  for (const wchar_t* name :
       {L"Segoe UI", L"Segoe UI Symbol", L"Microsoft YaHei", L"Yu Gothic", L"Malgun Gothic", L"Nirmala UI"}) {
    UINT32 index = 0;
    if (BOOL exists = FALSE; SUCCEEDED(installed->FindFamilyName(name, &index, &exists)) && exists != FALSE)
      add(index);
  }
  for (UINT32 index = 0; index < installed->GetFontFamilyCount(); ++index) add(index);
  return fonts;
}

std::optional<FontFile> file_of(IDWriteFont& font) {
  ComPtr<IDWriteFontFace> face;
  ComPtr<IDWriteFontFile> file;
  ComPtr<IDWriteFontFileLoader> loader;
  ComPtr<IDWriteLocalFontFileLoader> local;
  UINT32 count = 1;
  const void* key = nullptr;
  UINT32 key_size = 0;
  std::wstring path(MAX_PATH, L'\0');
  if (FAILED(font.CreateFontFace(&face)) || FAILED(face->GetFiles(&count, &file)) ||
      FAILED(file->GetReferenceKey(&key, &key_size)) || FAILED(file->GetLoader(&loader)) ||
      FAILED(loader.As(&local)) || FAILED(local->GetFilePathFromKey(key, key_size, path.data(), MAX_PATH)))
    return std::nullopt;
  return FontFile{path.c_str(), static_cast<int>(face->GetIndex())};
}

}  // namespace

std::optional<FontFile> font_with(char32_t character) {
  static const std::vector<ComPtr<IDWriteFont>> fonts = fonts_in_order_of_preference();
  for (const ComPtr<IDWriteFont>& font : fonts) {
    if (BOOL has = FALSE; FAILED(font->HasCharacter(character, &has)) || has == FALSE) continue;
    if (std::optional<FontFile> file = file_of(*font.Get())) return file;
  }
  return std::nullopt;
}

}  // namespace ks::platform
