#include <fmt/core.h>

#include <algorithm>

#include "io/file/input_file.h"
#include "io/file/text_file.h"
#include "io/workspace/lesson_file.h"
#include "io/workspace/setup.h"
#include "io/workspace/workspace_file.h"
#include "workbench/run/operation.h"

namespace ks::io {
namespace {

// Format 1 has plain text, which must look as it did.
std::string markdown_for(std::string_view plain) {
  constexpr std::string_view marks_anywhere = R"(\*_`[]<&~)";
  constexpr std::string_view marks_in_front = "-+=#>.)";  // of a line, or after its number
  std::string marked;
  bool in_front = true;
  for (const char character : plain) {
    // Two spaces end a line, and an empty line needs something in it.
    if (character == '\n') marked += marked.empty() || marked.ends_with('\n') ? "\u00A0  " : "  ";
    if (marks_anywhere.find(character) != std::string_view::npos ||
        (in_front && marks_in_front.find(character) != std::string_view::npos))
      marked += '\\';
    const bool indents =
        character == ' ' && (marked.empty() || marked.ends_with('\n') || marked.ends_with("\u00A0"));
    marked += indents ? "\u00A0" : std::string(1, character);
    in_front = character == '\n' || (in_front && character >= '0' && character <= '9');
  }
  return marked;
}

LessonQuestion question_in(const JsonNode& node) {
  node.allow_only({"text", "choices", "answer", "tolerance", "explanation"});
  LessonQuestion question{.text = node["text"].as_string(), .answer = node["answer"].as_typed()};
  if (const std::optional<JsonNode> choices = node.find("choices")) {
    for (const JsonNode& choice : choices->items(1, max_choices))
      question.choices.push_back(choice.as_typed());
    if (std::ranges::count(question.choices, question.answer) == 0)
      node["answer"].fail("must be one of the choices");
  }
  node.read("tolerance", question.tolerance, 0, 1e12);
  node.read("explanation", question.explanation);
  return question;
}

LessonStep step_in(const JsonNode& node, const Surroundings& around, const LessonStep* before) {
  LessonStep step{
      node["title"].as_string(), node["text"].as_string(),
      setup_in(node, around, {"title", "text", "points", "play", "compare", "points_at", "question"})};
  if (const std::optional<JsonNode> points = node.find("points"))
    step.points = path_in(*points, around.folder);
  if (step.setup.input.empty() && step.setup.sample.empty()) {
    if (before == nullptr) node.fail("must have a \"sample\" or an \"input\"");
    step.setup.input = before->setup.input;
    step.setup.sample = before->setup.sample;
    if (step.setup.folder.empty()) step.setup.folder = before->setup.folder;
    if (step.points.empty()) step.points = before->points;
  }
  place_examples(step.setup);
  node.read("play", step.plays);
  if (const std::optional<JsonNode> compare = node.find("compare"))
    step.compares = static_cast<Compare>(compare->index_in(comparison_names));
  node.read("points_at", step.points_at);
  if (const std::optional<JsonNode> question = node.find("question")) step.question = question_in(*question);
  return step;
}

// A student's edits follow a kernel's name from step to step, so kernels that differ must differ in their
// names.
void name_kernels_apart(Lesson& lesson) {
  std::map<std::string, std::string> texts;
  for (LessonStep& step : lesson.steps) {
    for (Stage& stage : step.setup.document.chain) {
      const std::shared_ptr<const KernelFile> named = stage.parameters.operation().kernel_file;
      if (!named) continue;
      KernelFile file = *named;
      for (int number = 2;
           texts.try_emplace(workbench::operation_name(file), file.text).first->second != file.text; ++number)
        file.name = fmt::format("{}_{}.cu", std::filesystem::path(named->name).stem().string(), number);
      if (file != *named)
        stage.parameters = stage.parameters.carried_over_to(workbench::make_kernel_operation(file));
    }
  }
}

}  // namespace

Lesson parse_lesson(std::string_view text, const std::filesystem::path& folder, const Registry& operations) {
  const JsonNode root(text);
  check_version(root, workspace_version);
  root.allow_only({"format_version", "title", "steps"});
  const bool is_plain = root["format_version"].as_int(1, workspace_version) == 1;
  Lesson lesson{root["title"].as_string()};
  for (const JsonNode& node : root["steps"].items(1, max_lesson_steps)) {
    LessonStep step =
        step_in(node, {folder, operations}, lesson.steps.empty() ? nullptr : &lesson.steps.back());
    if (is_plain) step.text = markdown_for(step.text);
    lesson.steps.push_back(std::move(step));
  }
  name_kernels_apart(lesson);
  return lesson;
}

Lesson read_lesson(const std::filesystem::path& path, const Registry& operations) {
  return naming_file(path, [&] { return parse_lesson(read_text(path), folder_of(path), operations); });
}

}  // namespace ks::io
