// An operation that is made at run time, with every type of field, must work wherever a built-in one does.

#include <gmock/gmock.h>

#include "app/cli/arguments.h"
#include "io/file/text_file.h"
#include "io/workspace/assets.h"
#include "io/workspace/workspace_file.h"
#include "tests/app/session_fixture.h"
#include "ui/model/chain_edits.h"

namespace ks::test {
namespace {

// Adds `bias`, which stands for its code, and its fields' values to each pixel.
OperationRef make_brighten(int bias) {
  const auto kernel = [bias](const Run& run) {
    const Parameters& values = run.parameters;
    const int added = bias + values.get<int>("cell") + static_cast<int>(values.get<Matrix>("grid").at(0, 0)) +
                      static_cast<int>(values.get<std::string>("note").size());
    for (int y = 0; y < run.input.shape().height; ++y) {
      for (int x = 0; x < run.input.shape().width; ++x) {
        const int level = run.input.pixels()(x, y);
        run.outputs[0].mutable_pixels()(x, y) = (values.get<bool>("invert") ? 255 - level : level) + added;
      }
    }
  };
  // Its name says CUDA, and its back end does not. HOG has a --cell too, and every command a --threads.
  return make_operation(
      {.name = "brighten",
       .title = "Brighten",
       .summary = "Adds a number.",
       .fields =
           {{.name = "cell", .initial = {0}, .label = "Amount", .help = "Added.", .max = 200},
            {.name = "invert", .initial = {false}, .label = "Invert", .help = "First."},
            {.name = "note", .initial = {std::string()}, .label = "Note", .help = "Its length is added."},
            {.name = "grid",
             .initial = {parse_matrix("0")},
             .label = "Grid",
             .help = "Added.",
             .max = 9,
             .max_matrix_side = 4},
            {.name = "table", .initial = {std::filesystem::path()}, .label = "Table", .help = "Unused."},
            {.name = "threads", .initial = {0.5}, .label = "Threads", .help = "Unused.", .max = 1}},
       .needs_grey = true,
       .result_kind = [](const Parameters&) { return PlainPixels{}; },
       .variants = {std::make_shared<const Variant>(Variant{.name = "cuda-simulated", .kernel = kernel})}});
}

class RunTimeOperation : public SessionTest {
 protected:
  void SetUp() override {
    open({camera_});
    session_.apply(ui::DefineOperation{make_brighten(1)});
    edit([&](ui::Controls& controls) { controls.select(scene().operations.find("brighten")); });
  }

  void edit(const std::function<void(ui::Controls&)>& change) {
    ui::Controls controls = scene().controls;
    change(controls);
    session_.apply(ui::SetControls{controls});
    settle();
  }

  // The camera sample's top left pixel is 200.
  int corner() { return runner_.on_host(display_.last_output).pixels()(0, 0); }
};

TEST_F(RunTimeOperation, RunsBetweenBuiltInStagesOnWhicheverProcessorTheyUse) {
  edit([&](ui::Controls& controls) {
    controls.current().parse("invert", "true");
    controls.document.chain.insert(controls.document.chain.begin(), {parameters_from("blur --size 9")});
    ui::add_stage(controls, scene().operations.find("lbp"));
  });
  ASSERT_EQ(describe(scene().controls.shown_chain()), "Blur size 9, Brighten invert true, LBP");

  const auto by_oracle = [&](const char* command, const Buffer& input) {
    const Parameters parameters = parameters_from(command);
    return runner_.compute({parameters, parameters.operation().oracle_variant()}, input).result.outputs[0];
  };
  const Buffer middle = by_oracle(
      "blur --size 9", runner_.load(*io::open_source(camera_), 0, Colour::as_stored, Memory::host).pixels);
  for (int y = 0; y < 512; ++y) {
    for (int x = 0; x < 512; ++x) middle.mutable_pixels()(x, y) = 256 - middle.pixels()(x, y);
  }
  EXPECT_TRUE(same_values(runner_.on_host(display_.last_output), by_oracle("lbp", middle)));
}

TEST_F(RunTimeOperation, IsSweptAndTimedOnItsOwnBackEnd) {
  edit([](ui::Controls& controls) { controls.view.swept_field = "cell"; });
  ASSERT_EQ(scene().sweep.cells.size(), 6U);
  for (const ui::Sweep::Cell& cell : scene().sweep.cells)
    EXPECT_EQ(cell.layer.values.pixels()(0, 0), (201 + std::get<int>(cell.value)) % 256);
  edit([](ui::Controls& controls) { controls.view.swept_field = "invert"; });
  EXPECT_EQ(scene().sweep.cells.at(1).layer.values.pixels()(0, 0), 56);

  session_.apply(Compare::variants);
  settle();
  const BenchmarkRow row = present(scene().comparison.report).rows.at(0);
  EXPECT_EQ(row.variant, "cuda-simulated");
  EXPECT_FALSE(row.on_gpu || scene().runs.back().on_gpu);
}

TEST_F(RunTimeOperation, AnEditKeepsTheValuesAndUndoBringsTheOlderCodeBack) {
  edit([](ui::Controls& controls) { controls.current().parse("cell", "10"); });
  EXPECT_EQ(corner(), 211);
  session_.apply(ui::DefineOperation{make_brighten(5)});
  settle();
  EXPECT_EQ(corner(), 215);

  session_.apply(ui::Edit::undo);
  settle();
  EXPECT_EQ(corner(), 211);
  EXPECT_EQ(scene().operations.find("brighten"), scene().controls.current().handle());
  session_.apply(ui::Edit::redo);
  settle();
  EXPECT_EQ(corner(), 215);
}

TEST_F(RunTimeOperation, AnOlderOneLivesOnlyAsLongAsAJobOrAnUndoStepHoldsIt) {
  const std::weak_ptr<const Operation> first = scene().controls.current().handle();
  for (int bias = 2; bias <= 40; ++bias) session_.apply(ui::DefineOperation{make_brighten(bias)});
  settle();
  EXPECT_EQ(corner(), 240);
  EXPECT_FALSE(first.expired());
  open({io::asset("samples/brick.png")});  // which forgets the steps to undo
  session_.apply(ui::SaveWorkspace{folder_ / "work.kscope"});
  settle();
  EXPECT_TRUE(first.expired());
}

TEST_F(RunTimeOperation, AWorkspaceKeepsEveryTypeOfValue) {
  edit([&](ui::Controls& controls) {
    for (const auto& [name, text] :
         {std::pair("cell", "3"), {"invert", "true"}, {"note", "=\"é\" --x"}, {"grid", "7,0.1;1/3,2"}})
      controls.current().parse(name, text);
    controls.current().parse("table", (folder_ / "table.csv").string());
  });
  const Parameters saved = scene().controls.current();
  session_.apply(ui::SaveWorkspace{folder_ / "work.kscope"});
  EXPECT_THAT(io::read_text(folder_ / "work.kscope"), testing::HasSubstr("\"table\": \"table.csv\""));
  edit([&](ui::Controls& controls) { controls.select(scene().operations.find("blur")); });
  open({folder_ / "work.kscope"});
  session_.apply(ui::Answer::discard);
  settle();
  EXPECT_TRUE(scene().controls.current() == saved);
  EXPECT_EQ(corner(), 55 + 1 + 3 + 7 + 9);
  EXPECT_THAT(error_of([&] { io::read_workspace(folder_ / "work.kscope", operations()); }),
              testing::HasSubstr("no operation 'brighten'"));
}

TEST_F(RunTimeOperation, ABuiltInOneCannotBeReplaced) {
  Operation impostor = *make_brighten(0);
  impostor.name = "blur";
  session_.apply(ui::DefineOperation{make_operation(impostor)});
  EXPECT_THAT(present(scene().notice).text, testing::HasSubstr("built-in"));
  EXPECT_EQ(scene().operations.find("blur"), operations().find("blur"));
}

TEST(CommandLine, TwoOperationsMayEachHaveAFlagOfOneName) {
  Registry all = operations();
  all.add(make_brighten(0));
  const auto flags_for = [&](const std::vector<std::string>& words) {
    const app::Arguments arguments = present(app::parse_command_line(words, all));
    return arguments.parameters_for(arguments.chosen_operations().front()).flags();
  };
  EXPECT_EQ(flags_for({"check", "--op", "brighten", "--cell", "100", "--threads", "2"}), "--cell 100");
  EXPECT_EQ(flags_for({"brighten", "a.png", "-o", "b.png", "--note", "it's", "--grid", "1 2"}),
            on_windows ? "--note 'it''s' --grid '1,2'" : "--note 'it'\\''s' --grid '1,2'");
  EXPECT_EQ(flags_for({"--cell", "100", "--invert", "true"}), "--cell 100 --invert true");
  EXPECT_EQ(flags_for({"bench", "--cell", "16", "--bins", "4"}), "--cell 16 --bins 4");
  EXPECT_THAT(error_of([&] { flags_for({"--op", "hog", "--cell", "100"}); }),
              testing::HasSubstr("from 2 to 64"));
}

TEST(Operation, AContradictoryDescriptionIsRefused) {
  const auto refusal = [](const std::function<void(Operation&)>& spoil) {
    Operation operation = *make_brighten(0);
    spoil(operation);
    return error_of([&] { make_operation(operation); });
  };
  EXPECT_THAT(refusal([](Operation& it) { it.name = "two words"; }), testing::HasSubstr("is no name"));
  EXPECT_THAT(refusal([](Operation& it) { it.fields[1].name = "cell"; }), testing::HasSubstr("two fields"));
  EXPECT_THAT(refusal([](Operation& it) { it.fields[0].min = 1; }), testing::HasSubstr("from 1 to 200"));
  EXPECT_THAT(refusal([](Operation& it) { it.result_kind = nullptr; }),
              testing::HasSubstr("what its result is"));
}

}  // namespace
}  // namespace ks::test
