#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/image/buffer.h"

namespace ks {

struct Result;
struct Layer;
struct ResultSummary;
struct ViewSettings;

// What a command writes when its output is a .csv.
enum class CsvContent : std::uint8_t { nothing, table, descriptor_rows, boxes };

// What the left pane shows. `input_view_names` holds the names that saved files use.
enum class InputView : std::uint8_t { picture, magnitude, direction };
inline constexpr std::array<std::string_view, 3> input_view_names{"picture", "magnitude", "direction"};

// A picture that is worked out from the input, and shown in its place.
struct DerivedInput {
  Buffer picture;
  std::string label;
};

// What every kind of result must be able to do. The window and the exports use only this interface, and know
// no operation. Buffers are on the host unless a comment says otherwise.
class Kind {
 public:
  using Download = std::function<Buffer(const Buffer&)>;
  using WriteText = std::function<void(std::string_view)>;

  virtual ~Kind() = default;

  // Whether output 0 is an 8-bit picture, which can feed another stage.
  virtual bool is_picture() const = 0;
  // Whether it is painted over its input, which is then the result's backdrop.
  virtual bool is_overlay() const { return false; }

  // Drawing

  // The output that the window draws, in any memory; null if there is none. Some kinds have a `normalised`
  // form.
  virtual Buffer drawn_values(const Result& result, bool normalised) const = 0;
  // Paints the result as the window shows it at 1:1, in grey or RGB. `input` is the size of its input.
  virtual Buffer paint(const Result& result, Size input) const = 0;
  // As `paint`, but with the user's colours and marks.
  virtual Buffer paint_view(const Result& result, const Buffer& input, const ViewSettings& view) const = 0;
  // The size of the result's cells or tiles; 0x0 if it has none.
  virtual Size grid(Size /*picture*/) const { return {}; }
  // Fills in the part of `summary` that this kind's plot needs. The result may be in any memory. A large
  // download is worth its time only while `inspecting`.
  virtual void summarise(const Result& /*result*/, const Download& /*download*/, bool /*inspecting*/,
                         ResultSummary& /*summary*/) const {}
  // The picture that `view` shows in place of the input, if this kind has one. `input` may be in any memory.
  virtual std::optional<DerivedInput> derived_input(const Buffer& /*input*/, const Download& /*download*/,
                                                    InputView /*view*/) const {
    return std::nullopt;
  }

  // Exporting

  // The axes of output 0 in a .npy file, outermost first. Rows past the first axis are left out.
  virtual std::vector<int> value_axes(const Buffer& values) const = 0;
  // The result as a row of a data set, in f32, if the kind has one. Throws Error if it would be too long.
  virtual bool has_descriptor() const { return false; }
  virtual Buffer descriptor(const Buffer& /*values*/) const { return {}; }
  // Whether only pictures of one size give rows that can be compared.
  virtual bool descriptor_follows_size() const { return false; }
  virtual CsvContent csv_content() const = 0;
  // Whether the kind has a plot, and the numbers behind that plot as CSV.
  virtual bool has_table() const = 0;
  virtual void write_table(const Result& result, const WriteText& write) const = 0;

  // Comparing

  // Values of that shape in words, such as "64 × 64 px of grey". Two results can be subtracted if they have
  // one shape and these words are the same.
  virtual std::string describe(const Shape& values) const = 0;
  // Spreads `levels`, one for each position in the values, over a grey picture of the input's size.
  virtual Buffer place_on_picture(const Buffer& levels, Size picture) const = 0;
  // Interprets another program's values as a result like `own`. Returns nothing if they are of another kind,
  // and throws Error if they are of this kind but do not fit, such as a descriptor of another length.
  virtual std::optional<Layer> adopt(const Buffer& values, const Layer& own) const = 0;

 protected:
  Kind() = default;
  Kind(const Kind&) = default;
  Kind& operator=(const Kind&) = default;
};

// A kind whose output 0 has a value for each pixel.
class PerPixelKind : public Kind {
 public:
  Buffer drawn_values(const Result& result, bool normalised) const final;
  std::vector<int> value_axes(const Buffer& values) const final;
  Buffer place_on_picture(const Buffer& levels, Size /*picture*/) const final { return levels; }
};

}  // namespace ks
