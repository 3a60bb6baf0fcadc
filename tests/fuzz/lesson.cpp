#include "io/workspace/lesson_file.h"
#include "tests/fuzz/fuzz.h"

void ks::test::fuzz(std::string_view bytes) {
  static const Registry operations = described_operations();
  for (const LessonStep& step : io::parse_lesson(bytes, "/a", operations).steps) {
    require(!step.setup.input.empty() || !step.setup.sample.empty(), "a step has an input");
    require(step.setup.edited_stage < step.setup.document.chain.size(), "a step edits one of its stages");
  }
}
