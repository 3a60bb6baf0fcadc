#include "io/workspace/workspace_file.h"
#include "tests/fuzz/fuzz.h"

void ks::test::fuzz(std::string_view bytes) {
  static const Registry operations = described_operations();
  const Workspace workspace = io::parse_workspace(bytes, "/a", operations);
  const std::string saved = io::format_workspace(workspace, "/a");
  try {
    require(io::parse_workspace(saved, "/a", operations).document.contours == workspace.document.contours,
            "saving keeps the points");
  } catch (const Error& error) {
    require(false, error.what());
  }
}
