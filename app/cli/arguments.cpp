#include "app/cli/arguments.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "engine/run/variants.h"
#include "io/source/open_source.h"
#include "io/source/selection.h"
#include "io/workspace/model_file.h"

namespace ks::app {

std::vector<std::filesystem::path> Arguments::inputs() const {
  std::vector<std::filesystem::path> all = named_inputs;
  all.insert(all.end(), {input, points, workspace, kernel, exercise, second_view, scribbles, model()});
  return all;
}

std::filesystem::path Arguments::model() const {
  const auto found = std::ranges::find(fields, "model", &std::pair<std::string, std::string>::first);
  return found == fields.end() ? "" : found->second;
}

void Arguments::apply_fields(Parameters& parameters) const {
  for (const auto& [name, text] : fields) {
    if (parameters.operation().field(name).holds<ModelRef>()) {
      parameters.set_model(io::read_model(text, parameters.operation().learns_from));
    } else {
      parameters.parse(name, text);
    }
  }
  for (const auto& [name, text] : fields) {
    const Field& field = parameters.operation().field(name);
    if (field.only_with && !parameters.uses(field)) {
      throw UsageError(fmt::format("--{} applies only with --{} {}; add that, or leave it out", name,
                                   field.only_with->field, field.only_with->value));
    }
  }
  parameters.check();
}

Parameters Arguments::parameters_for(const OperationRef& chosen) const {
  Parameters parameters(chosen);
  apply_fields(parameters);
  return parameters;
}

std::vector<OperationRef> Arguments::chosen_operations() const {
  if (!operation.empty()) return {operations->find(operation)};
  // A model, or scribbles, say which operation they are for.
  MarkSort wanted = scribbles.empty() ? MarkSort::none : MarkSort::strokes;
  if (!model().empty()) wanted = io::read_model(model())->texture ? MarkSort::strokes : MarkSort::boxes;
  const auto suits = [&](const Operation& each) {
    return wanted == MarkSort::none || each.learns_from == wanted;
  };
  std::vector<OperationRef> chosen;
  for (const OperationRef& candidate : operations->all()) {
    const auto has = [&](const auto& field) { return candidate->find_field(field.first) != nullptr; };
    if (std::ranges::all_of(fields, has) && suits(*candidate)) chosen.push_back(candidate);
  }
  if (chosen.empty()) throw UsageError("these flags belong to different operations; give those of one");
  return chosen;
}

std::vector<OperationRef> Arguments::runnable_operations() const {
  const std::vector<OperationRef> chosen = chosen_operations();
  std::vector<OperationRef> runnable;
  for (const OperationRef& candidate : chosen) {
    const Parameters parameters = parameters_for(candidate);
    if (variant.empty() || std::ranges::count(engine::variants_for(parameters), variant, &Variant::name) > 0)
      runnable.push_back(candidate);
  }
  if (!variant.empty())
    engine::choose_variant(parameters_for(runnable.empty() ? chosen.front() : runnable.front()), variant);
  return runnable;
}

void Arguments::check_block_applies() const {
  if (cuda_block == Size{}) return;
  const bool runs_all = variant.empty() && (command == Command::check || command == Command::bench);
  for (const OperationRef& chosen : chosen_operations()) {
    for (const VariantRef& candidate : engine::variants_for(parameters_for(chosen))) {
      if (candidate->takes_block() && (runs_all || candidate->name == variant)) return;
    }
  }
  throw UsageError(
      "--cuda-block applies only with --variant cuda-global or cuda-shared, and not to tracking or CLAHE; "
      "add that, or leave it out");
}

void Arguments::check_has_frame(const std::filesystem::path& path, const SourceInfo& info) const {
  if (frame >= info.frames) {
    throw Error(fmt::format("{}: there is no frame {}; frames count from 0, and the last is {}",
                            path.string(), frame, info.frames - 1));
  }
}

void Arguments::check_source(const std::filesystem::path& path, const SourceInfo& info) const {
  check_has_frame(path, info);
  for (const std::string& warning : info.warnings) print_warning(path, warning);
}

std::unique_ptr<FrameSource> Arguments::open_input(const std::stop_token& stop) const {
  std::unique_ptr<FrameSource> source = io::open_source(input, reading, stop);
  check_source(input, source->info());
  return source;
}

void print_problem(std::string_view message) {
  std::string line(message);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
  fmt::print(stderr, "kernelscope: {}\n", line);
}

void print_warning(const std::filesystem::path& file, std::string_view message) {
  std::string line = fmt::format("warning: {}: {}", file.string(), message);
  for (const char* flag : {"series", "channel"}) {
    if (message.ends_with(std::string(io::choice_advice) + flag)) line += fmt::format(" with --{}", flag);
  }
  print_problem(line);
}

}  // namespace ks::app
