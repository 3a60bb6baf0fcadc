#pragma once

#include <string>
#include <vector>

namespace ks::workbench {

// How a kernel's output differs from the one that it should equal.
struct Agreement {
  std::string reference{};  // in words
  std::string problem{};    // why the two cannot be compared; empty if they can
  std::int64_t values = 0;
  std::int64_t differing = 0;  // by more than is allowed
  double largest = 0;
  int first_x = 0;  // the first pixel that differs
  int first_y = 0;

  bool holds() const { return problem.empty() && differing == 0; }
  // One sentence.
  std::string text() const;
};

// Times on the GPU, each with a warm cache and without transfers.
struct GpuTimes {
  struct Row {
    std::string name;
    double milliseconds;
  };

  std::string gpu{};
  std::vector<Row> rows{};  // the kernel, the variants of its built-in twin, and a plain copy
  Agreement with_simulator{};
};

}  // namespace ks::workbench
