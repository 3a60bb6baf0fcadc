#pragma once

#include <random>

#include "app/session/session.h"

// What the endurance tests share.
namespace ks::test {

// Makes up seeded random actions that suit a scene.
class Monkey {
 public:
  explicit Monkey(unsigned seed) : random_(seed) {}

  ui::Action next(const ui::Scene& scene);
  int below(std::size_t count) { return static_cast<int>(random_() % count); }

 private:
  void edit_chain(ui::Controls& controls);
  void edit_points(ui::Controls& controls, const SourceInfo& clip);
  void edit_examples(ui::Controls& controls, const ui::Scene& scene);
  void edit_view(ui::Controls& controls, const ui::Scene& scene);

  std::mt19937 random_;
};

// Stops what would go on for long, and calls `step` until the result is final. Throws if it never is.
void settle(app::Session& session, const std::function<void()>& step);

// Holds the shown values, or the tracks, against a fresh run. Returns whether there was a result to check.
bool expect_fresh_result(const ui::Scene& scene, const std::function<Buffer()>& shown);

}  // namespace ks::test
