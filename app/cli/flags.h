#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's
class App;
}

namespace ks::app {

// The flags of the program, or of one of its commands. Values are taken as text, so that our own parsers word
// every error alike. A name without dashes is that of an argument.
class Flags {
 public:
  using Take = std::function<void(const std::string&)>;
  enum class Need : std::uint8_t { optional, required };

  Flags(const std::string& program, const std::string& help, const std::string& version);
  // Adds a command and returns its flags. `on_chosen` runs before any of them is taken.
  Flags command(std::string_view name, std::string_view help, const std::function<void()>& on_chosen) const;

  void text(const std::string& name, const std::string& type, const std::string& help, const Take& take,
            const std::string& group = "") const;
  // A flag whose value may be left out, and is then empty.
  void optional_text(const std::string& name, const std::string& type, const std::string& help,
                     const Take& take) const;
  void repeated_text(const std::string& name, const std::string& type, const std::string& help,
                     const Take& take) const;
  void word(const std::string& name, const std::string& type, std::string& target,
            const std::string& help) const;
  void toggle(const std::string& name, bool& target, const std::string& help) const;
  void path(const std::string& name, std::filesystem::path& target, const std::string& help,
            Need need = Need::optional) const;
  void number(const std::string& name, int& target, int least, int most, const std::string& help) const;
  void real(const std::string& name, double& target, double least, double most,
            const std::string& help) const;
  void number(const std::string& name, int least, int most, const std::string& help,
              const std::function<void(int)>& take) const;
  // A flag that takes one of the words. `take` gets that word's index.
  void one_of(const std::string& name, const std::vector<std::string>& words, const std::string& help,
              const std::function<void(int)>& take) const;

  bool has(const std::string& name) const;

  // Parses the command line; call it on the program's flags, not a command's. Returns false if it has printed
  // help or the version. Throws UsageError.
  bool parse(const std::vector<std::string>& words) const;

  static constexpr int no_limit = std::numeric_limits<int>::max();

 private:
  explicit Flags(std::shared_ptr<CLI::App> app) : app_(std::move(app)) {}

  std::shared_ptr<CLI::App> app_;
};

}  // namespace ks::app
