#include "app/session/prompts.h"

#include <fmt/core.h>

#include <utility>

#include "core/base/error.h"

namespace ks::app {

void Prompts::reporting_errors(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    tell({message_of(error)});
  }
}

void Prompts::ask(ui::Question question, Replies replies) {
  question_ = std::move(question);
  replies_ = std::move(replies);
  interrupted_.reset();
  interrupted_replies_ = {};
}

void Prompts::interrupt(ui::Question question, Replies replies) {
  if (question_ && question_->kind == question.kind) answer(ui::Answer::cancel);
  interrupted_ = std::exchange(question_, std::move(question));
  interrupted_replies_ = std::exchange(replies_, std::move(replies));
}

void Prompts::ask_to_save(const std::filesystem::path& input, std::string_view doing,
                          std::function<void()> go_on) {
  ask({ui::Question::Kind::unsaved,
       fmt::format("Save your work on {} before {}?", input.filename().string(), doing)},
      {.go_on = std::move(go_on)});
}

void Prompts::answer(ui::Answer answer) {
  question_ = std::exchange(interrupted_, std::nullopt);
  const Replies replies = std::exchange(replies_, std::exchange(interrupted_replies_, {}));
  if (answer == ui::Answer::cancel) return;
  const std::function<void()>& reply =
      answer == ui::Answer::discard && replies.discard ? replies.discard : replies.go_on;
  if (reply) reply();
}

void Prompts::answer_with_file(const std::filesystem::path& file) {
  if (!replies_.use_file) return;
  question_.reset();
  std::exchange(replies_, {}).use_file(file);
}

void Prompts::note_saved() {
  if (question_ && question_->kind >= ui::Question::Kind::changed_on_disk) answer(ui::Answer::cancel);
  if (question_ && question_->kind == ui::Question::Kind::unsaved) answer(ui::Answer::discard);
}

}  // namespace ks::app
