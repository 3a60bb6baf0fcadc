#pragma once

#include <deque>
#include <utility>

#include "core/document/document.h"

namespace ks::app {

// Undo and redo, of whole documents.
class History {
 public:
  // Records the document before a change. Consecutive changes with the same non-zero `gesture` are one step.
  void record(const Document& before, int gesture = 0) {
    constexpr std::size_t most_steps = 1000;
    undone_.clear();
    if (std::exchange(gesture_, gesture) == gesture && gesture != 0) return;
    if (done_.size() == most_steps) done_.pop_front();
    done_.push_back(before);
  }

  bool can_undo() const { return !done_.empty(); }
  bool can_redo() const { return !undone_.empty(); }
  void undo(Document& document) { step(done_, undone_, document); }
  void redo(Document& document) { step(undone_, done_, document); }

 private:
  void step(std::deque<Document>& from, std::deque<Document>& to, Document& document) {
    gesture_ = 0;
    if (from.empty()) return;
    to.push_back(std::exchange(document, std::move(from.back())));
    from.pop_back();
  }

  std::deque<Document> done_;
  std::deque<Document> undone_;
  int gesture_ = 0;
};

}  // namespace ks::app
