#include "app/cli/flags.h"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace ks::app {

Flags::Flags(const std::string& program, const std::string& help, const std::string& version)
    : app_(std::make_shared<CLI::App>(help, program)) {
  app_->set_version_flag("--version", version);
  app_->require_subcommand(0, 1);
  app_->allow_windows_style_options(false);  // or /photos/a.png would be an option there
}

Flags Flags::command(std::string_view name, std::string_view help,
                     const std::function<void()>& on_chosen) const {
  CLI::App* added = app_->add_subcommand(std::string(name), std::string(help));
  added->preparse_callback([on_chosen](std::size_t /*remaining*/) { on_chosen(); });
  return Flags(std::shared_ptr<CLI::App>(app_, added));
}

void Flags::text(const std::string& name, const std::string& type, const std::string& help, const Take& take,
                 const std::string& group) const {
  CLI::Option* option = app_->add_option_function<std::string>(name, take, help)->type_name(type);
  if (!group.empty()) option->group(group);
}

void Flags::optional_text(const std::string& name, const std::string& type, const std::string& help,
                          const Take& take) const {
  app_->add_option_function<std::string>(name, take, help)->type_name(type)->expected(0, 1);
}

void Flags::repeated_text(const std::string& name, const std::string& type, const std::string& help,
                          const Take& take) const {
  const auto take_all = [take](const std::vector<std::string>& values) {
    for (const std::string& value : values) take(value);
  };
  app_->add_option_function<std::vector<std::string>>(name, take_all, help)
      ->type_name(type)
      ->allow_extra_args(false);
}

void Flags::word(const std::string& name, const std::string& type, std::string& target,
                 const std::string& help) const {
  text(name, type, help, [&target](const std::string& value) { target = value; });
}

void Flags::toggle(const std::string& name, bool& target, const std::string& help) const {
  app_->add_flag(name, target, help);
}

void Flags::path(const std::string& name, std::filesystem::path& target, const std::string& help,
                 Need need) const {
  const Take take = [name, &target](const std::string& value) {
    if (value.empty()) throw UsageError(name + " is empty; name a file");
    target = value;
  };
  app_->add_option_function<std::string>(name, take, help)
      ->type_name("FILE")
      ->required(need == Need::required);
}

void Flags::number(const std::string& name, int& target, int least, int most, const std::string& help) const {
  number(name, least, most, help, [&target](int value) { target = value; });
}

void Flags::number(const std::string& name, int least, int most, const std::string& help,
                   const std::function<void(int)>& take) const {
  text(name, "N", help, [=](const std::string& value) {
    const std::optional<int> parsed = parse_integer(value);
    if (!parsed || *parsed < least || *parsed > most) {
      throw UsageError(fmt::format("{} must be a whole number from {}{}, not '{}'", name, least,
                                   most == no_limit ? " up" : fmt::format(" to {}", most), value));
    }
    take(*parsed);
  });
}

void Flags::real(const std::string& name, double& target, double least, double most,
                 const std::string& help) const {
  text(name, "X", help, [=, &target](const std::string& value) {
    const std::optional<double> parsed = parse_real(value);
    if (!parsed || *parsed < least || *parsed > most)
      throw UsageError(fmt::format("{} must be a number from {} to {}, not '{}'", name, least, most, value));
    target = *parsed;
  });
}

void Flags::one_of(const std::string& name, const std::vector<std::string>& words, const std::string& help,
                   const std::function<void(int)>& take) const {
  text(name, fmt::to_string(fmt::join(words, "|")), help, [=](const std::string& value) {
    const auto found = std::ranges::find(words, value);
    if (found == words.end())
      throw UsageError(fmt::format("{} must be {} or {}, not '{}'", name,
                                   fmt::join(words.begin(), words.end() - 1, ", "), words.back(), value));
    take(static_cast<int>(found - words.begin()));
  });
}

bool Flags::has(const std::string& name) const {
  return app_->get_option_no_throw(name) != nullptr;
}

bool Flags::parse(const std::vector<std::string>& words) const {
  const auto command_name = [&] {
    return app_->get_subcommands().empty() ? "" : app_->get_subcommands().front()->get_name() + " ";
  };
  try {
    app_->parse(std::vector(words.rbegin(), words.rend()));  // CLI11 wants the words in reverse
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}; see 'kernelscope {}--help'", error.what(), command_name()));
  }
  for (const CLI::Option* option : app_->get_options()) {
    if (option->count() > 0 && !command_name().empty())
      throw UsageError(fmt::format("the command comes first: 'kernelscope {}...'", command_name()));
  }
  return true;
}

}  // namespace ks::app
