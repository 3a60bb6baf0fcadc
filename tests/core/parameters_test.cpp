#include <gmock/gmock.h>

#include "core/operations/blur.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<int> weights_of(const std::string& command) {
  return parameters_from(command).result_kind().as<FilteredPixels>().weights;
}

TEST(Parameters, FlagsReadBackAsTheyWereGiven) {
  const std::string flags = "--cell 5 --binning linear --norm l2-hys --resize 64x128";
  EXPECT_EQ(parameters_from("hog " + flags).flags(), flags);
  EXPECT_EQ(parameters_from("hog --cell 8").flags(), "");
  EXPECT_EQ(parameters_from("hog --resize 32").flags(), "--resize 32x32");
}

TEST(Parameters, ARefusalSaysWhatIsAllowed) {
  const auto refusal = [](const std::string& command) {
    return error_of([&] { parameters_from(command).check(); });
  };
  EXPECT_EQ(refusal("blur --size 4"), "size must be an odd whole number from 1 to 63, not '4'");
  EXPECT_EQ(refusal("lbp --mapping rot"), "mapping must be one of raw, ror, uniform, nri-uniform, not 'rot'");
  for (const char* value : {"nan", "inf", "1,5", "2px", "0.49", "1e999"}) {
    EXPECT_THAT(refusal(std::string("lbp --radius ") + value), HasSubstr("from 0.5 to 16"));
  }
  EXPECT_THAT(refusal("blur --sigma 10.5"), HasSubstr("65 px"));
  EXPECT_EQ(refusal("blur --sigma 10.4"), "");
}

TEST(Parameters, EveryDefaultIsInRangeAndEveryFieldHasHelp) {
  for (const OperationRef& operation : operations().all()) {
    for (const Field& field : operation->fields) {
      EXPECT_EQ(error_of([&] { check_value(field, Parameters(operation).get(field)); }), "");
      EXPECT_FALSE(field.help.empty() || field.label.empty()) << field.name;
    }
  }
}

TEST(BlurTaps, AreTheDocumentedOnes) {
  EXPECT_THAT(weights_of("blur"), ElementsAre(64, 128, 64));
  EXPECT_THAT(weights_of("blur --size 9"), ElementsAre(4, 13, 30, 51, 60, 51, 30, 13, 4));
  EXPECT_THAT(weights_of("blur --sigma 1"), ElementsAre(1, 14, 62, 102, 62, 14, 1));
  EXPECT_THAT(weights_of("blur --sigma 1e-300 --size 3"), ElementsAre(0, 256, 0));
}

TEST(Parameters, TheDefaultThatHelpPrintsCanBeTyped) {
  for (const OperationRef& operation : operations().all()) {
    const Parameters defaults(operation);
    Parameters typed = defaults;
    for (const Field& field : operation->fields)
      typed.parse(field.name, format_value(field, defaults.get(field)));
    EXPECT_TRUE(typed == defaults) << operation->name;
  }
}

}  // namespace
}  // namespace ks::test
