#include "ui/lessons/lessons.h"
#include "ui/lessons/rich_text.h"
#include "ui/widgets/text.h"

namespace ks::ui {
namespace {

class Typesetter {
 public:
  Typesetter(const Fonts& fonts, const Rect& area, ImU32 colour)
      : fonts_(fonts), area_(area), colour_(colour), pen_(area.min) {}

  float height() const { return pen_.y - area_.min.y; }

  void set(const TextBlock& block) {
    const float line = fonts_.prose->FontSize;
    left_ = pen_.x = area_.min.x + std::min(1.4F * line * static_cast<float>(block.depth), area_.width() / 2);
    text_at(pen_ - vec(0.4F * line, 0), {1, 0}, block.marker, colour_, fonts_.prose);
    for (const TextRun& run : block.runs) {
      ImFont* plain = run.bold ? fonts_.prose_bold : fonts_.prose;
      ImGui::PushFont(run.code ? fonts_.prose_code : plain);
      for (std::string_view rest = run.words; !rest.empty();) rest.remove_prefix(set_word(rest, run.code));
      ImGui::PopFont();
    }
    pen_.y += line;
  }

 private:
  // Sets the first word and the space after it, and returns their length. A word that is longer than a line,
  // as a Chinese sentence is, breaks wherever the line ends.
  std::size_t set_word(std::string_view words, bool is_code) {
    const std::string_view word = words.substr(0, words.find(' '));
    std::string_view piece = words.substr(0, word.size() + 1);
    const bool is_long = width_of(word) > area_.max.x - left_;
    if (is_long) {
      const char* end = nullptr;
      ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), area_.max.x - pen_.x, 0, word.begin(), word.end(),
                                      &end);
      piece = {word.begin(), end};
    }
    // Punctuation after bold or code stays with it.
    const bool clings = word.size() == 1 && std::string_view(".,:;)").find(word) != std::string_view::npos;
    if (pen_.x > left_ && (is_long ? piece.empty() : !clings && pen_.x + width_of(word) > area_.max.x)) {
      pen_ = {left_, pen_.y + ImGui::GetFontSize()};
      return 0;
    }
    if (piece.empty()) return words.size();  // not even one character fits
    const float width = width_of(piece);
    text_at(pen_, {0, 0}, piece, is_code ? colour::accent : colour_);
    pen_.x += width;
    return piece.size();
  }

  const Fonts& fonts_;
  Rect area_;
  ImU32 colour_;
  ImVec2 pen_;
  float left_ = 0;
};

}  // namespace

void draw_rich_text(const Context& context, std::string_view markdown, ImU32 colour) {
  Typesetter setter(context.fonts, remaining_area(), colour);
  for (const TextBlock& block : parse_markdown(markdown)) setter.set(block);
  ImGui::Dummy({0, setter.height()});
}

}  // namespace ks::ui
