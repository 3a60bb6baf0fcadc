#include "workbench/source/directives.h"

#include <algorithm>

#include "tests/fuzz/fuzz.h"
#include "workbench/source/compiler_log.h"
#include "workbench/source/probe.h"
#include "workbench/source/scan.h"

void ks::test::fuzz(std::string_view bytes) {
  const auto lines_in = [](std::string_view text) { return std::ranges::count(text, '\n'); };
  const std::string code = workbench::only_code(bytes);
  require(code.size() == bytes.size() && lines_in(code) == lines_in(bytes), "places stay as they are");
  require(lines_in(workbench::with_shared_shapes(std::string(bytes))) == lines_in(bytes),
          "a debug build keeps the lines");
  for (const workbench::Include& include : workbench::includes_in(bytes))
    require(include.line <= lines_in(bytes) + 1, "an include is on a line of the file");
  // An #error line lets a file write the compiler's log.
  workbench::diagnostics_in(bytes, {"a.cu", std::string(bytes)});

  const workbench::Directives directives = workbench::parse_directives(bytes);
  require(!directives.launches.empty(), "there is something to launch");
  for (const workbench::Slider& slider : directives.sliders)
    require(slider.least <= slider.value && slider.value <= slider.most, "a slider lies in its range");
  workbench::probe_source(directives);
}
