#include "workbench/source/directives.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/op/kernel_file.h"
#include "core/operations/built_in.h"
#include "workbench/ptx/addresses.h"
#include "workbench/source/scan.h"

namespace ks::workbench {
namespace {

constexpr std::size_t max_listed_values = 1024;

// The rest of one //@ line. What does not fit throws SourceError, with the line's usual form.
class DirectiveLine {
 public:
  DirectiveLine(int number, std::string_view text) : number_(number), rest_(trim(text)) {}

  int number() const { return number_; }
  bool at_end() const { return rest_.empty(); }
  void expect_form(std::string_view form) { form_ = form; }

  bool take_if(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_ = trim(rest_.substr(start.size()));
    return true;
  }
  void expect(std::string_view start) {
    if (!take_if(start)) refuse();
  }
  std::string take_word() { return take(rest_.find_first_of(" \t=[({<")); }
  // The text up to `end`, or all of it.
  std::string take_until(std::string_view end) { return take(rest_.find(end)); }
  std::string take_rest() { return take(rest_.size()); }
  // The text between that bracket and its match, if it comes next.
  std::optional<std::string> take_bracketed(char open) {
    if (!rest_.starts_with(open)) return std::nullopt;
    const std::size_t close = closing_bracket(rest_, 0);
    if (close == std::string_view::npos) refuse();
    return take(close + 1).substr(1, close - 1);
  }
  // A word of a command line, which may be in quotes or hold spaces between brackets.
  std::string take_argument() {
    if (take_if("\"")) {
      std::string quoted = take_until("\"");
      expect("\"");
      return quoted;
    }
    return rest_.starts_with('(') ? fmt::format("({})", take_bracketed('(').value_or(""))
                                  : take(rest_.find_first_of(" \t"));
  }

  [[noreturn]] void refuse() const { fail(fmt::format("write this line as: //@ {}", form_)); }
  [[noreturn]] void fail(const std::string& message) const { throw SourceError(number_, message); }

 private:
  std::string take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_ = trim(rest_.substr(taken.size()));
    return std::string(trim(taken));
  }

  int number_;
  std::string_view rest_;
  std::string_view form_;
};

class DirectiveParser {
 public:
  explicit DirectiveParser(std::string_view text) : text_(text), code_(only_code(text)) {}

  Directives parse() {
    if (text_.size() > KernelFile::max_bytes || std::ranges::count(text_, '\n') > KernelFile::max_lines)
      throw SourceError(0, fmt::format("a kernel file may have at most {} KB and {} lines",
                                       KernelFile::max_bytes >> 10, KernelFile::max_lines));
    if (const std::optional<int> line = line_of_host_code(code_))
      throw SourceError(
          *line,
          "this is host code, and a kernel file holds only device code: remove main(), cudaMalloc and <<< "
          ">>>, since "
          "KernelScope supplies the picture and launches the kernel; a //@ launch line says how");
    for (const auto& [number, line] : live_lines())
      parse_line({number, line.substr(3, line.find("//", 3) - 3)});
    if (all_.launches.empty()) guess_launch();
    return std::move(all_);
  }

 private:
  // The //@ lines that lie in no /* */ comment, where a letter of code in their place would be blanked.
  std::vector<std::pair<int, std::string_view>> live_lines() const {
    std::vector<std::pair<int, std::string_view>> lines;
    std::string marked(text_);
    int number = 0;
    for (const std::string_view whole : split(text_, '\n')) {
      ++number;
      const std::string_view line = trim(whole);
      if (!line.starts_with("//@")) continue;
      lines.emplace_back(number, line);
      marked.replace(line.data() - text_.data(), 3, "x//");
    }
    marked = only_code(marked);
    std::erase_if(lines, [&](const auto& each) { return marked[each.second.data() - text_.data()] != 'x'; });
    return lines;
  }

  void parse_line(DirectiveLine line) {
    if (all_.lines.size() > 200) line.fail("a file may have at most 200 //@ lines");
    all_.lines.push_back(line.number());
    const std::string keyword = line.take_word();
    if (keyword == "input") {
      line.expect_form("input grey|rgb|rgba [float]");
      parse_form(line, all_.input);
    } else if (keyword == "output") {
      parse_output(line);
    } else if (keyword == "slider") {
      parse_slider(line);
    } else if (keyword == "buffer") {
      parse_buffer(line);
    } else if (keyword == "launch") {
      parse_launch(line);
    } else if (keyword == "compare") {
      parse_compare(line);
    } else {
      line.fail(fmt::format(
          "a //@ line begins with input, output, slider, buffer, launch or compare, not '{}'", keyword));
    }
    line.take_if(";");
    if (!line.at_end()) line.refuse();
  }

  static void parse_form(DirectiveLine& line, PictureForm& form) {
    if (form.line != 0) line.fail(fmt::format("line {} says this already; remove one", form.line));
    form.line = line.number();
    if (line.take_if("rgba")) {
      form.channels = 4;
    } else if (line.take_if("rgb")) {
      form.channels = 3;
    } else if (!line.take_if("grey")) {
      line.take_if("gray");
    }
    form.is_float = line.take_if("float");
  }

  void parse_output(DirectiveLine& line) {
    line.expect_form(
        "output grey|rgb|rgba [float] [WIDTH, HEIGHT] = 0|in, where the size and the = are optional");
    parse_form(line, all_.output);
    if (const std::optional<std::string> size = line.take_bracketed('[')) {
      all_.output_size = split_arguments(*size);
      if (all_.output_size.size() != 2) line.refuse();
    }
    if (!line.take_if("=")) return;
    all_.output_contents = line.take_if("in") ? Contents::input : Contents::zeros;
    if (all_.output_contents == Contents::zeros) line.expect("0");
  }

  std::string take_new_name(DirectiveLine& line) const {
    std::string name = line.take_word();
    if (!is_identifier(name)) line.refuse();
    constexpr std::array reserved{"in", "out", "width", "height", "channels", "cover"};
    if (std::ranges::count(reserved, name) + std::ranges::count(all_.sliders, name, &Slider::name) +
            std::ranges::count(all_.buffers, name, &BufferDirective::name) >
        0)
      line.fail(fmt::format("the name {} is taken; choose another", name));
    return name;
  }

  // A slider must be there before the file compiles, so its numbers are plain ones, or the names of such.
  std::string literal(const DirectiveLine& line, std::string text) const {
    if (is_identifier(text)) text = value_of_constant(code_, text).value_or(text);
    if (text.ends_with('f')) text.pop_back();
    if (std::abs(parse_real(text).value_or(1e10)) > 1e9)
      line.fail(fmt::format(
          "a slider takes plain numbers up to 1e9, or constants that are such, and not '{}'", text));
    return text;
  }

  void parse_slider(DirectiveLine& line) {
    line.expect_form("slider NAME = VALUE in LEAST..MOST [step STEP]");
    if (all_.sliders.size() == Directives::max_sliders)
      line.fail(fmt::format("a file may have at most {} sliders", Directives::max_sliders));
    const auto number = [&](const std::string& text) {
      if (text.empty()) line.refuse();
      return parse_real(literal(line, text)).value_or(0);
    };
    Slider slider{line.number(), take_new_name(line)};
    line.expect("=");
    const std::string value = line.take_word();
    slider.value = number(value);
    slider.is_float = literal(line, value).find('.') != std::string::npos;
    line.expect("in");
    slider.least = number(line.take_until(".."));
    line.expect("..");
    slider.most = number(line.take_word());
    if (line.take_if("step")) {
      slider.step = number(line.take_word());
      if (slider.step <= 0) line.fail("the step must be more than 0");
    }
    if (slider.value < slider.least || slider.value > slider.most || slider.least == slider.most)
      line.fail(fmt::format("{} must lie in a range that rises, and {}..{} is none such", slider.value,
                            slider.least, slider.most));
    if (!slider.is_float &&
        std::ranges::any_of(std::array{slider.value, slider.least, slider.most, slider.step},
                            [](double each) { return each != std::floor(each); }))
      line.fail(fmt::format("this is an int slider; for a float, write its value with a point, as in {:.1f}",
                            slider.value));
    if (!slider.is_float && slider.step > 0 && std::fmod(slider.value - slider.least, slider.step) != 0)
      line.fail(fmt::format("steps of {} from {} do not reach {}", slider.step, slider.least, slider.value));
    all_.sliders.push_back(std::move(slider));
  }

  void parse_buffer(DirectiveLine& line) {
    line.expect_form(
        "buffer uchar|int|unsigned|float NAME[COUNT] = 0|{1, 2, 1}|gaussian(N), where the = is optional");
    if (all_.buffers.size() + 2 == max_buffers)
      line.fail(fmt::format("a file may have at most {} buffers", max_buffers - 2));
    BufferDirective buffer{line.number(), line.take_word()};
    if (buffer.type == "unsigned" && line.take_if("char ")) buffer.type = "uchar";
    if (buffer.type == "unsigned") line.take_if("int ");
    if (std::ranges::count(std::array{"uchar", "int", "unsigned", "float"}, buffer.type) == 0) line.refuse();
    buffer.name = take_new_name(line);
    buffer.count = line.take_bracketed('[').value_or("");
    if (trim(buffer.count).empty()) line.refuse();
    if (line.take_if("=")) parse_contents(line, buffer);
    all_.buffers.push_back(std::move(buffer));
  }

  static void parse_contents(DirectiveLine& line, BufferDirective& buffer) {
    buffer.contents = Contents::zeros;
    if (line.take_if("0")) return;
    buffer.contents = line.take_if("gaussian") ? Contents::gaussian : Contents::values;
    const bool is_gaussian = buffer.contents == Contents::gaussian;
    buffer.values = split_arguments(line.take_bracketed(is_gaussian ? '(' : '{').value_or(""));
    if (buffer.values.empty() || (is_gaussian && buffer.values.size() > 1)) line.refuse();
    if (buffer.values.size() > max_listed_values)
      line.fail(fmt::format("a buffer may list at most {} values", max_listed_values));
    if (is_gaussian && buffer.type != "float")
      line.fail("gaussian() gives weights that sum to 1, so its buffer must be of float");
  }

  void parse_launch(DirectiveLine& line) {
    line.expect_form("launch KERNEL<<<GRID, BLOCK[, SHARED_BYTES]>>>(ARGUMENTS)");
    if (all_.launches.size() == Directives::max_launches)
      line.fail(fmt::format("a file may have at most {} launches", Directives::max_launches));
    const std::string kernel = line.take_until("<<<");
    line.expect("<<<");
    std::vector<std::string> shape = split_arguments(line.take_until(">>>"));
    line.expect(">>>");
    const std::optional<std::string> arguments = line.take_bracketed('(');
    if (kernel.empty() || shape.size() < 2 || shape.size() > 3 || !arguments) line.refuse();
    shape.emplace_back("0");
    all_.launches.push_back({line.number(), kernel, shape[0], shape[1], shape[2], *arguments});
  }

  void parse_compare(DirectiveLine& line) {
    line.expect_form("compare OPERATION [FLAGS] [within N] [margin N]");
    if (all_.compare) line.fail(fmt::format("line {} says this already; remove one", all_.compare->line));
    static const std::vector<Operation> operations = built_in_operations();
    CompareDirective compare{line.number(), line.take_word()};
    const auto operation = std::ranges::find(operations, compare.operation, &Operation::name);
    if (operation == operations.end() || operation->tracks_points)
      line.fail(fmt::format("'{}' is no built-in operation on pictures, as blur, equalize and sobel are",
                            compare.operation));
    while (true) {
      if (line.take_if("within")) {
        compare.within = line.take_argument();
      } else if (line.take_if("margin")) {
        compare.margin = line.take_argument();
      } else if (line.take_if("--")) {
        parse_flag(line, *operation, compare);
      } else {
        break;
      }
    }
    if (compare.within.empty() || compare.margin.empty()) line.refuse();
    all_.compare = std::move(compare);
  }

  static void parse_flag(DirectiveLine& line, const Operation& operation, CompareDirective& compare) {
    const std::string name = line.take_word();
    if (name == "grey") return;  // the operation gets the kernel's own input
    const Field* field = operation.find_field(name);
    if (field == nullptr)
      line.fail(fmt::format("{0} has no --{1}; see 'kernelscope {0} --help'", operation.name, name));
    line.take_if("=");
    const std::string value = line.take_argument();
    if (value.empty()) line.refuse();
    compare.flags.push_back(
        {name, value, field->is_number() && value != field->when_unset && !parse_real(value)});
  }

  std::string guess_argument(const KernelSignature& kernel, const KernelSignature::Parameter& parameter,
                             bool& has_input) const {
    const std::string name = lower_case(parameter.name);
    const auto is = [&](std::initializer_list<std::string_view> names) {
      return std::ranges::count(names, name) > 0;
    };
    for (const Slider& slider : all_.sliders) {
      if (lower_case(slider.name) == name) return slider.name;
    }
    for (const BufferDirective& buffer : all_.buffers) {
      if (lower_case(buffer.name) == name) return buffer.name;
    }
    if (parameter.is_pointer &&
        (name.find("out") != std::string::npos || name.find("dst") != std::string::npos))
      return "out";
    if (parameter.is_pointer && !std::exchange(has_input, true)) return "in";
    if (is({"w", "width", "cols"})) return "width";
    if (is({"h", "height", "rows"})) return "height";
    if (is({"channels"})) return "channels";
    throw SourceError(
        kernel.line, fmt::format("what should {} get for {}? Add a //@ {} of that name, or a //@ launch line",
                                 kernel.name, parameter.name, parameter.is_pointer ? "buffer" : "slider"));
  }

  void guess_launch() {
    const std::vector<KernelSignature> kernels = kernels_in(code_);
    if (kernels.empty())
      throw SourceError(0,
                        "there is no kernel; write one such as __global__ void invert(const unsigned char* "
                        "in, unsigned char* out, int width, int height)");
    if (kernels.size() > 1)
      throw SourceError(
          kernels[1].line,
          "with several kernels, say how to run each: //@ launch KERNEL<<<GRID, BLOCK>>>(ARGUMENTS)");
    const KernelSignature& kernel = kernels.front();
    std::vector<std::string> arguments;
    arguments.reserve(kernel.parameters.size());
    bool has_input = false;
    for (const KernelSignature::Parameter& parameter : kernel.parameters)
      arguments.push_back(guess_argument(kernel, parameter, has_input));
    const LaunchDirective launch{kernel.line,    kernel.name, "cover(width, height)",
                                 "dim3(16, 16)", "0",         fmt::to_string(fmt::join(arguments, ", "))};
    all_.guessed_launch = fmt::format("//@ launch {}<<<{}, {}>>>({})", launch.kernel, launch.grid,
                                      launch.block, launch.arguments);
    all_.launches.push_back(launch);
  }

  std::string_view text_;
  std::string code_;
  Directives all_;
};

}  // namespace

Directives parse_directives(std::string_view text) {
  return DirectiveParser(text).parse();
}

}  // namespace ks::workbench
