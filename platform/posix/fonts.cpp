#include "platform/fonts.h"

#include <fontconfig/fontconfig.h>

#include <memory>
#include <span>
#include <string_view>

#include "platform/library.h"

#define KS_FONTCONFIG(function) fontconfig().find<decltype(function)>(#function)

namespace ks::platform {
namespace {

// The system's own is loaded, because only that understands the system's configuration.
const Library& fontconfig() {
  static const Library library("fontconfig", 1);
  return library;
}

using FontSet = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;

FontSet fonts_in_order_of_preference() {
  try {
    fontconfig();
  } catch (const std::runtime_error&) {  // such a system has no fonts to offer
    return {nullptr, nullptr};
  }
  const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
      KS_FONTCONFIG(FcNameParse)(reinterpret_cast<const FcChar8*>("sans-serif")),
      KS_FONTCONFIG(FcPatternDestroy));
  KS_FONTCONFIG(FcConfigSubstitute)(nullptr, wanted.get(), FcMatchPattern);
  KS_FONTCONFIG(FcDefaultSubstitute)(wanted.get());
  FcResult result{};
  return {KS_FONTCONFIG(FcFontSort)(nullptr, wanted.get(), /*trim=*/FcFalse, nullptr, &result),
          KS_FONTCONFIG(FcFontSetDestroy)};
}

std::string_view text_property(const FcPattern* font, const char* name) {
  FcChar8* text = nullptr;
  return KS_FONTCONFIG(FcPatternGetString)(font, name, 0, &text) == FcResultMatch
             ? reinterpret_cast<const char*>(text)
             : "";
}

// The rasteriser reads neither bitmaps nor web fonts.
bool has_plain_outlines(const FcPattern* font) {
  FcBool outlines = FcFalse;
  FcBool coloured = FcFalse;
  KS_FONTCONFIG(FcPatternGetBool)(font, FC_OUTLINE, 0, &outlines);
  KS_FONTCONFIG(FcPatternGetBool)(font, FC_COLOR, 0, &coloured);
  const std::string_view format = text_property(font, FC_FONTFORMAT);
  return outlines == FcTrue && coloured == FcFalse && (format == "TrueType" || format == "CFF") &&
         text_property(font, FC_FILE).find(".woff") == std::string_view::npos;
}

}  // namespace

std::optional<FontFile> font_with(char32_t character) {
  static const FontSet fonts = fonts_in_order_of_preference();
  if (!fonts) return std::nullopt;
  for (const FcPattern* font : std::span(fonts->fonts, fonts->nfont)) {
    FcCharSet* characters = nullptr;
    int index = 0;
    KS_FONTCONFIG(FcPatternGetInteger)(font, FC_INDEX, 0, &index);
    constexpr int without_instance = 0xFFFF;  // the higher bits choose among a variable font's styles
    if (KS_FONTCONFIG(FcPatternGetCharSet)(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
        KS_FONTCONFIG(FcCharSetHasChar)(characters, character) == FcTrue && has_plain_outlines(font))
      return FontFile{text_property(font, FC_FILE), index & without_instance};
  }
  return std::nullopt;
}

}  // namespace ks::platform
