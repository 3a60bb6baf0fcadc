#include "ui/lessons/rich_text.h"

#include <md4c.h>

#include <cctype>
#include <optional>
#include <utility>

namespace ks::ui {
namespace {

struct MarkdownReader {
  std::vector<TextBlock> blocks;
  std::vector<std::optional<unsigned>> lists;  // each open list's next number, if it has numbers
  std::string marker;
  bool begins_block = true;
  int bold = 0;

  void pass_block(MD_BLOCKTYPE type, const void* detail, bool enters) {
    begins_block = true;
    if (type == MD_BLOCK_H) bold += enters ? 1 : -1;
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
      enters ? lists.push_back(type == MD_BLOCK_OL
                                   ? std::optional(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start)
                                   : std::nullopt)
             : lists.pop_back();
    }
    if (type != MD_BLOCK_LI || !enters) return;
    std::optional<unsigned>& number = lists.back();
    marker = number ? std::to_string((*number)++) + '.' : "•";
  }

  void pass_span(MD_SPANTYPE type, bool enters) {
    if (type == MD_SPAN_STRONG) bold += enters ? 1 : -1;
    // In a course on kernels, these marks are far more often meant as in 2*3*4 and __global__.
    if (type == MD_SPAN_EM || type == MD_SPAN_U) add(MD_TEXT_NORMAL, type == MD_SPAN_EM ? "*" : "_");
  }

  void add(MD_TEXTTYPE type, std::string_view words) {
    if (std::exchange(begins_block, false))
      blocks.push_back({static_cast<int>(lists.size()), std::exchange(marker, "")});
    if (type == MD_TEXT_SOFTBR) words = " ";
    if (words == "\n") {
      begins_block = true;
      return;
    }
    std::vector<TextRun>& runs = blocks.back().runs;
    const TextRun style{"", bold > 0, type == MD_TEXT_CODE};
    if (runs.empty() || runs.back().bold != style.bold || runs.back().code != style.code)
      runs.push_back(style);
    runs.back().words += words;
  }
};

MarkdownReader& reader_at(void* address) {
  return *static_cast<MarkdownReader*>(address);
}

}  // namespace

std::vector<TextBlock> parse_markdown(std::string_view text) {
  MD_PARSER parser{};
  parser.flags = MD_FLAG_NOHTML | MD_FLAG_NOINDENTEDCODEBLOCKS | MD_FLAG_UNDERLINE;
  parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* to) {
    return reader_at(to).pass_block(type, detail, true), 0;
  };
  parser.leave_block = [](MD_BLOCKTYPE type, void* detail, void* to) {
    return reader_at(to).pass_block(type, detail, false), 0;
  };
  parser.enter_span = [](MD_SPANTYPE type, void* /*detail*/, void* to) {
    return reader_at(to).pass_span(type, true), 0;
  };
  parser.leave_span = [](MD_SPANTYPE type, void* /*detail*/, void* to) {
    return reader_at(to).pass_span(type, false), 0;
  };
  parser.text = [](MD_TEXTTYPE type, const MD_CHAR* words, MD_SIZE size, void* to) {
    return reader_at(to).add(type, {words, size}), 0;
  };
  MarkdownReader reader;
  md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &reader);
  return reader.blocks;
}

std::string with_soft_breaks(std::string markdown, const std::function<bool(std::string_view)>& fits) {
  const std::string_view text = markdown;
  bool is_code = false;
  bool may_break = true;
  for (std::size_t at = 0, start = 0, space = 0; at <= text.size(); ++at) {
    const bool ends_line = at == text.size() || text[at] == '\n';
    if (at == start && (at == 0 || text[at - 1] == '\n')) {
      is_code ^= text.substr(at).starts_with("```");
      may_break = !is_code && !text.substr(at).starts_with('#');
    }
    if (!ends_line && text[at] != ' ') continue;
    if (may_break && space > start && !fits(text.substr(start, at - start))) {
      markdown[space] = '\n';
      start = space + 1;
    }
    // At the start of a line, a digit or a sign could begin a list.
    if (ends_line) {
      start = at + 1;
    } else if (at > start + 3 && text[at - 1] != ' ' && text[at - 1] != '\\' && at + 1 < text.size() &&
               std::isalpha(static_cast<unsigned char>(text[at + 1])) != 0) {
      space = at;
    }
  }
  return markdown;
}

}  // namespace ks::ui
