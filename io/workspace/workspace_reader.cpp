#include <fmt/core.h>

#include "core/op/schedule.h"
#include "core/tracking/contour_edits.h"
#include "io/file/input_file.h"
#include "io/file/paths.h"
#include "io/file/text_file.h"
#include "io/formats/json_node.h"
#include "io/workspace/assets.h"
#include "io/workspace/examples_reader.h"
#include "io/workspace/setup.h"
#include "io/workspace/stage_reader.h"
#include "io/workspace/workspace_file.h"
#include "platform/paths.h"
#include "workbench/run/operation.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

constexpr int last_frame = 1'000'000'000;
constexpr std::size_t max_other_kernels = 1000;

Point point_in(const JsonNode& node, double least = -1) {
  const std::vector<JsonNode> both = node.items(2, 2);
  return {both[0].as_double(least, max_side), both[1].as_double(least, max_side)};
}

Chain chain_in(const JsonNode& node, const Surroundings& around) {
  Chain chain;
  for (const JsonNode& stage : node.items(1, max_stages)) chain.push_back(stage_in(stage, around));
  if (enabled_stages(chain).empty()) node.fail("must have a stage that is enabled");
  return chain;
}

Contour contour_in(const JsonNode& node) {
  node.allow_only({"name", "closed", "frame", "points", "corrections"});
  Contour contour{node["name"].as_string()};
  if (contour.name.empty()) node.fail("must have a name");
  node.read("closed", contour.closed);
  node.read("frame", contour.frame, 0, last_frame);
  for (const JsonNode& point : node["points"].items(1, max_points)) contour.points.push_back(point_in(point));
  const std::optional<JsonNode> corrections = node.find("corrections");
  for (const JsonNode& each : corrections ? corrections->items(0, max_points) : std::vector<JsonNode>{}) {
    place_point(contour, each["point"].as_int(0, static_cast<int>(contour.points.size()) - 1),
                each["frame"].as_int(0, last_frame), point_in(each["place"]));
  }
  return contour;
}

void read_points(const JsonNode& root, Document& document) {
  if (const std::optional<JsonNode> contours = root.find("contours")) {
    for (const JsonNode& node : contours->items(0, max_points)) {
      Contour contour = contour_in(node);
      if (find_contour(document.contours, contour.name)) node.fail("has the name of an earlier contour");
      document.contours.push_back(std::move(contour));
      if (point_count(document.contours) > max_points)
        contours->fail(fmt::format("are past the limit of {} points", max_points));
    }
  }
  if (const std::optional<JsonNode> rings = root.find("rings")) {
    const auto ring = [](const JsonNode& node) {
      return Ring{point_in(node["centre"]), node["radius"].as_double(0, max_side)};
    };
    document.rings = {ring((*rings)["inner"]), ring((*rings)["outer"])};
  }
  if (const std::optional<JsonNode> range = root.find("range")) {
    const std::vector<JsonNode> ends = range->items(2, 2);
    const int first = ends[0].as_int(0, last_frame);
    document.range = {first, ends[1].as_int(first, last_frame)};
  }
}

SecondView second_view_in(const JsonNode& node) {
  node.allow_only({"name", "diastole", "systole", "in_mm", "quality"});
  const auto discs_in = [](const JsonNode& stack) {
    constexpr double largest = 1e12;
    Discs discs{stack["length"].as_double(1e-12, largest)};
    const std::vector<JsonNode> diameters = stack["diameters"].items(disc_count, disc_count);
    for (int i = 0; i < disc_count; ++i) discs.diameters[i] = diameters[i].as_double(0, largest);
    return discs;
  };
  SecondView view{node["name"].as_string(), discs_in(node["diastole"]), discs_in(node["systole"]),
                  node["in_mm"].as_bool()};
  node.read("quality", view.quality, quality_names);
  return view;
}

MeasureSettings measuring_in(const JsonNode& node) {
  node.allow_only({"mm_per_px", "fps", "landmark", "drift_correction", "beats", "view", "second_view"});
  MeasureSettings settings;
  node.read("mm_per_px", settings.millimetres_per_pixel, 0, 1e6);
  node.read("fps", settings.frames_per_second, 0, 1e6);
  node.read("landmark", settings.landmark_degrees, -360, 360);
  node.read("drift_correction", settings.drift_correction);
  node.read("view", settings.view, heart_view_names);
  if (const std::optional<JsonNode> second = node.find("second_view"))
    settings.second_view = second_view_in(*second);
  if (const std::optional<JsonNode> beats = node.find("beats")) {
    const auto frames = [](const JsonNode& list) {
      std::vector<int> all;
      for (const JsonNode& frame : list.items(0, 1'000'000)) all.push_back(frame.as_int(0, last_frame));
      return all;
    };
    settings.beats = {frames((*beats)["end_diastoles"]), frames((*beats)["end_systoles"])};
  }
  return settings;
}

void read_places(const JsonNode& node, ViewSettings& view) {
  if (const std::optional<JsonNode> zoom = node.find("zoom"))
    view.viewport = {false, static_cast<float>(zoom->as_double(least_zoom, greatest_zoom)),
                     point_in(node["centre"])};
  if (const std::optional<JsonNode> span = node.find("span"))
    view.viewport = {.centre = point_in(node["centre"]), .span = span->as_double(1, max_side)};
  if (const std::optional<JsonNode> pixel = node.find("pixel")) view.pinned_pixel = point_in(*pixel);
  if (const std::optional<JsonNode> code = node.find("lit_code"))
    view.lit_code = static_cast<std::uint32_t>(code->as_double(0, UINT32_MAX));
  if (const std::optional<JsonNode> point = node.find("point")) {
    const std::vector<JsonNode> both = point->items(2, 2);
    view.selected_point = {both[0].as_int(0, max_points), both[1].as_int(0, max_points)};
  }
  if (const std::optional<JsonNode> line = node.find("m_mode_line"))
    view.m_mode_line = {point_in(line->items(2, 2)[0]), point_in(line->items(2, 2)[1])};
  for (std::size_t i = 0; i < view.regions.size(); ++i) {
    const std::optional<JsonNode> region = node.find(i == 0 ? "region_a" : "region_b");
    if (region) view.regions[i] = {point_in(region->items(2, 2)[0]), point_in(region->items(2, 2)[1])};
  }
}

ViewSettings view_in(const JsonNode& node) {
  node.allow_only({"zoom",
                   "span",
                   "centre",
                   "layout",
                   "wipe",
                   "difference_gain",
                   "colour_map",
                   "grid",
                   "input",
                   "sweep",
                   "glyphs_over_picture",
                   "glyphs_from_blocks",
                   "glyph_gain",
                   "lit_code",
                   "region_a",
                   "region_b",
                   "trails",
                   "numbers",
                   "strain",
                   "reviews_rival",
                   "side_panel",
                   "pixel",
                   "point",
                   "m_mode_line",
                   "plots",
                   "with_transfers",
                   "by_size",
                   "score_level",
                   "class_opacity"});
  ViewSettings view;
  node.read("layout", view.layout, layout_names);
  node.read("wipe", view.wipe, 0, 1);
  node.read("difference_gain", view.difference_gain, 1, 256);
  node.read("colour_map", view.colour_map, colour_map_names);
  node.read("grid", view.grid);
  node.read("input", view.input_view, input_view_names);
  node.read("sweep", view.swept_field);
  node.read("glyphs_over_picture", view.glyphs_over_picture);
  node.read("glyphs_from_blocks", view.glyphs_from_blocks);
  node.read("glyph_gain", view.glyph_gain, 0.125, 32);
  node.read("trails", view.overlay.trails);
  node.read("numbers", view.overlay.numbers);
  node.read("strain", view.overlay.strain);
  node.read("reviews_rival", view.reviews_reference);
  node.read("side_panel", view.side_panel, side_panel_names);
  node.read("plots", view.plot_tab, plot_tab_names);
  node.read("with_transfers", view.with_transfers);
  node.read("by_size", view.by_size);
  node.read("class_opacity", view.class_opacity, 0, 1);
  if (const std::optional<JsonNode> level = node.find("score_level"))
    view.score_level = level->as_int(0, 1000);
  read_places(node, view);
  return view;
}

Size block_in(const JsonNode& node) {
  const std::optional<Size> block = parse_size(node.as_string());
  if (!block) node.fail("must be WxH");
  try {
    check_cuda_block(*block);
  } catch (const UsageError& error) {
    node.fail(fmt::format("is wrong: {}", error.what()));
  }
  return *block;
}

// Format 1 knew no series or channels, so its frame numbers count a TIFF's pages and a folder's files as they
// come.
void keep_frame_numbers(Workspace& workspace) {
  Document& document = workspace.document;
  std::error_code missing;
  const bool may_be_sorted =
      extension_of(workspace.input).starts_with(".tif") || fs::is_directory(workspace.input, missing);
  if (may_be_sorted && document.reading.selection == Selection{} &&
      (workspace.frame > 0 || document.range || !document.contours.empty()))
    document.reading.selection.stored_order = true;
}

}  // namespace

Workspace setup_in(const JsonNode& node, const Surroundings& around, std::vector<std::string_view> own_keys) {
  const fs::path& folder = around.folder;
  own_keys.insert(own_keys.end(),
                  {"input",        "sample",    "folder",       "chain",         "grey",     "levels",
                   "crop",         "series",    "channel",      "rival",         "contours", "rings",
                   "range",        "measuring", "variant",      "cuda_block",    "frame",    "edited_stage",
                   "viewed_stage", "view",      "stored_order", "other_kernels", "examples", "known_boxes"});
  node.allow_only(own_keys);
  Workspace setup;
  if (const std::optional<JsonNode> input = node.find("input")) setup.input = path_in(*input, folder);
  if (const std::optional<JsonNode> opened = node.find("folder")) setup.folder = path_in(*opened, folder);
  node.read("sample", setup.sample);
  if (setup.sample.find_first_of("/\\:") != std::string::npos)
    node["sample"].fail("must be the name of a bundled file; use \"input\" for others");
  Document& document = setup.document;
  document.chain = chain_in(node["chain"], around);
  node.read("grey", document.convert_to_grey);
  if (const std::optional<JsonNode> reference = node.find("rival")) {
    reference->allow_only({"chain", "file", "shift"});
    if (const std::optional<JsonNode> file = reference->find("file")) {
      document.reference.file = path_in(*file, folder);
      if (const std::optional<JsonNode> shift = reference->find("shift"))
        document.reference.shift = point_in(*shift, -max_side);
    } else {
      document.reference.chain = enabled_stages(chain_in((*reference)["chain"], around));
    }
  }
  document.reading = reading_in(node);
  read_points(node, document);
  if (const std::optional<JsonNode> examples = node.find("examples"))
    document.examples = examples_in(*examples, folder);
  if (const std::optional<JsonNode> known = node.find("known_boxes"))
    document.known_boxes = path_in(*known, folder);
  if (const std::optional<JsonNode> measuring = node.find("measuring"))
    document.measuring = measuring_in(*measuring);
  if (const std::optional<JsonNode> kernels = node.find("other_kernels")) {
    for (const JsonNode& kernel : kernels->items(0, max_other_kernels)) {
      const KernelFile file = kernel_in(kernel, folder);
      document.drafts[workbench::operation_name(file)] = {file};
    }
  }
  node.read("variant", setup.variant);
  // Nobody's file may put a kernel on the GPU unasked.
  if (setup.variant == workbench::gpu_variant) setup.variant.clear();
  if (const std::optional<JsonNode> block = node.find("cuda_block")) setup.cuda_block = block_in(*block);
  node.read("frame", setup.frame, 0, last_frame);
  setup.edited_stage = document.chain.size() - 1;
  const auto last_stage = static_cast<double>(setup.edited_stage);
  node.read("edited_stage", setup.edited_stage, 0, last_stage);
  node.read("viewed_stage", setup.viewed_stage, 0, last_stage);
  if (const std::optional<JsonNode> view = node.find("view")) setup.view = view_in(*view);
  return setup;
}

void place_examples(Workspace& workspace) {
  for (MarkedPicture& picture : workspace.document.examples) {
    if (picture.file.empty()) picture.file = platform::resolved(input_of(workspace));
  }
}

fs::path folder_of(const fs::path& file) {
  return platform::resolved(file).parent_path();
}

Workspace parse_workspace(std::string_view text, const fs::path& folder, const Registry& operations) {
  const JsonNode root(text);
  check_version(root, workspace_version);
  Workspace workspace = setup_in(root, {folder, operations}, {"format_version", "tracker_version"});
  workspace.tracker_version = 1;  // which recorded none
  root.read("tracker_version", workspace.tracker_version, 1, 1e6);
  if (workspace.input.empty() && workspace.sample.empty()) root.fail("has no \"input\"");
  if (root["format_version"].as_int(1, workspace_version) == 1) keep_frame_numbers(workspace);
  place_examples(workspace);
  return workspace;
}

Workspace read_workspace(const fs::path& path, const Registry& operations) {
  return naming_file(path, [&] { return parse_workspace(read_text(path), folder_of(path), operations); });
}

}  // namespace ks::io
