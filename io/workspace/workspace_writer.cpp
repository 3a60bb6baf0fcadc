#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/overloaded.h"
#include "io/file/output_plan.h"
#include "io/file/paths.h"
#include "io/workspace/assets.h"
#include "io/workspace/model_file.h"
#include "io/workspace/setup.h"
#include "io/workspace/workspace_file.h"
#include "platform/paths.h"
#include "workbench/run/operation.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;
using io::json_of;

Json json_of(Point point) {
  return {point.x, point.y};
}

std::string text_of(Size size) {
  return fmt::format("{}x{}", size.width, size.height);
}

// A field's value as JSON. Nothing for a value that reading takes as the default.
std::optional<Json> json_of(const Field& field, const FieldValue& value, const Destination& to) {
  if (is_unset(field, value) && value == field.initial.value) return std::nullopt;
  if (is_unset(field, value) || !field.choices.empty()) return format_value(field, value);
  using Saved = std::optional<Json>;
  return std::visit(
      Overloaded{[](int whole) -> Saved { return whole; }, [](double real) -> Saved { return real; },
                 [](Size size) -> Saved { return text_of(size); }, [](bool on) -> Saved { return Json(on); },
                 [](const std::string& text) -> Saved { return text; },
                 [](const Matrix& matrix) -> Saved { return format_matrix(matrix); },
                 [&](const fs::path& file) { return file.empty() ? Saved() : Saved(json_of(file, to)); },
                 [](const ModelRef& model) -> Saved { return Json::parse(format_model(*model)); }},
      value);
}

Json json_of(const KernelFile& file, const Destination& to) {
  Json json{{"name", file.name}, {"text", file.text}};
  if (!file.headers.empty()) json["headers"] = file.headers;
  if (!file.path.empty() && !to.copy) json["file"] = json_of(file.path, to);
  std::error_code missing;
  if (fs::equivalent(file.exercise.parent_path(), exercises_folder(), missing)) {
    json["bundled_exercise"] = file.exercise.filename().string();
  } else if (!file.exercise.empty() && !to.copy) {
    json["exercise"] = json_of(file.exercise, to);
  }
  return json;
}

// Default values are saved too, so that a later change of the defaults leaves the workspace as it was.
Json json_of(const Chain& chain, const Destination& to) {
  Json stages = Json::array();
  for (const Stage& stage : chain) {
    const Operation& operation = stage.parameters.operation();
    Json values = Json::object();
    for (const Field& field : stage.parameters.operation().fields) {
      if (std::optional<Json> saved = json_of(field, stage.parameters.get(field), to))
        values[field.name] = std::move(*saved);
    }
    stages.push_back({{operation.kernel_file ? "kernel" : "op",
                       operation.kernel_file ? json_of(*operation.kernel_file, to) : Json(operation.name)},
                      {"enabled", stage.enabled},
                      {"parameters", values}});
  }
  return stages;
}

// A kernel is saved as it has last been typed, whether or not that compiles.
void add_chain(Json& json, const Document& document, const Destination& to) {
  Chain chain = document.chain;
  std::map<std::string, KernelDraft> others = document.drafts;
  for (Stage& stage : chain) {
    const Operation& operation = stage.parameters.operation();
    if (!document.drafts.contains(operation.name) || !operation.kernel_file) continue;
    others.erase(operation.name);
    stage.parameters =
        stage.parameters.carried_over_to(workbench::make_kernel_operation(document.kernel_file(operation)));
  }
  json["chain"] = json_of(chain, to);
  for (const auto& [name, draft] : others) {
    if (!draft.is_in_its_file && !to.copy) json["other_kernels"].push_back(json_of(draft.file, to));
  }
}

Json json_of(const Contour& contour) {
  Json json{{"name", contour.name}, {"closed", contour.closed}, {"frame", contour.frame}};
  for (const Point point : contour.points) json["points"].push_back(json_of(point));
  for (const Correction& each : contour.corrections)
    json["corrections"].push_back(
        {{"point", each.point}, {"frame", each.frame}, {"place", json_of(each.place)}});
  return json;
}

void add_reading(Json& json, const SourceOptions& reading) {
  if (reading.selection.stored_order) json["stored_order"] = true;
  if (const std::optional<Levels>& levels = reading.levels) json["levels"] = {levels->low, levels->high};
  if (const std::optional<Crop>& crop = reading.crop)
    json["crop"] = {crop->x, crop->y, crop->size.width, crop->size.height};
  if (const std::optional<int> series = reading.selection.series) json["series"] = *series;
  if (const std::optional<int> channel = reading.selection.channel) json["channel"] = *channel;
}

Json json_of(const MarkedPicture& picture, const Destination& to) {
  Json json;
  std::error_code missing;
  if (fs::equivalent(picture.file.parent_path(), samples_folder(), missing)) {
    json["sample"] = picture.file.filename().string();
  } else {
    json["file"] = json_of(picture.file, to);
  }
  json["frame"] = picture.frame;
  add_reading(json, picture.reading);
  if (picture.is_background) json["background"] = true;
  for (const Box& box : picture.objects) json["objects"].push_back({box.x, box.y, box.width, box.height});
  for (const Box& box : picture.mistakes) json["mistakes"].push_back({box.x, box.y, box.width, box.height});
  for (const BrushStroke& stroke : picture.strokes) {
    Json saved{{"class", stroke.label}, {"radius", stroke.radius}};
    for (const Point point : stroke.points) saved["points"].push_back(json_of(point));
    json["strokes"].push_back(std::move(saved));
  }
  return json;
}

Json json_of(const Ring& ring) {
  return {{"centre", json_of(ring.centre)}, {"radius", ring.radius}};
}

Json json_of(const MeasureSettings& settings) {
  Json json{{"mm_per_px", settings.millimetres_per_pixel},
            {"fps", settings.frames_per_second},
            {"landmark", settings.landmark_degrees},
            {"drift_correction", settings.drift_correction}};
  if (settings.beats)
    json["beats"] = {{"end_diastoles", settings.beats->end_diastoles},
                     {"end_systoles", settings.beats->end_systoles}};
  if (settings.view != HeartView::unnamed)
    json["view"] = heart_view_names.at(static_cast<std::size_t>(settings.view));
  if (const std::optional<SecondView>& second = settings.second_view) {
    const auto stack = [](const Discs& discs) {
      return Json{{"length", discs.length}, {"diameters", discs.diameters}};
    };
    json["second_view"] = {{"name", second->name},
                           {"diastole", stack(second->diastole)},
                           {"systole", stack(second->systole)},
                           {"in_mm", second->in_millimetres},
                           {"quality", quality_names.at(static_cast<std::size_t>(second->quality))}};
  }
  return json;
}

Json json_of(const ViewSettings& view) {
  const auto name = [](const auto& names, auto value) { return names.at(static_cast<std::size_t>(value)); };
  Json json{{"layout", name(layout_names, view.layout)},
            {"wipe", view.wipe},
            {"difference_gain", view.difference_gain},
            {"colour_map", name(colour_map_names, view.colour_map)},
            {"grid", view.grid},
            {"input", name(input_view_names, view.input_view)},
            {"sweep", view.swept_field},
            {"glyphs_over_picture", view.glyphs_over_picture},
            {"glyphs_from_blocks", view.glyphs_from_blocks},
            {"glyph_gain", view.glyph_gain},
            {"trails", view.overlay.trails},
            {"numbers", view.overlay.numbers},
            {"strain", view.overlay.strain},
            {"reviews_rival", view.reviews_reference},
            {"side_panel", name(side_panel_names, view.side_panel)},
            {"plots", name(plot_tab_names, view.plot_tab)},
            {"with_transfers", view.with_transfers},
            {"by_size", view.by_size},
            {"class_opacity", view.class_opacity}};
  if (view.score_level) json["score_level"] = *view.score_level;
  if (!view.viewport.fit || view.viewport.span > 0) {
    json[view.viewport.fit ? "span" : "zoom"] = view.viewport.fit ? view.viewport.span : view.viewport.zoom;
    // While it is dragged, the centre may be outside the picture.
    json["centre"] = json_of(clamped_to(view.viewport.centre, {max_side, max_side}));
  }
  if (view.pinned_pixel) json["pixel"] = json_of(*view.pinned_pixel);
  if (view.selected_point) json["point"] = {view.selected_point->contour, view.selected_point->point};
  if (const std::optional<Line>& line = view.m_mode_line)
    json["m_mode_line"] = Json::array({json_of((*line)[0]), json_of((*line)[1])});
  if (view.lit_code) json["lit_code"] = *view.lit_code;
  for (std::size_t i = 0; i < view.regions.size(); ++i) {
    if (const std::optional<Region>& region = view.regions[i])
      json[i == 0 ? "region_a" : "region_b"] = Json::array({json_of(region->from), json_of(region->to)});
  }
  return json;
}

}  // namespace

Json json_of(const fs::path& path, const Destination& to) {
  // The file itself may be a link, and stays one.
  const fs::path whole = platform::normal(platform::absolute(to.copy ? to.copy(path) : path));
  const fs::path named = whole.has_filename() ? whole : whole.parent_path();
  std::string name =
      platform::portable_path(folder_of(named.parent_path() / ".x") / named.filename(), to.folder);
  try {
    static_cast<void>(Json(name).dump());
    return name;
  } catch (const Json::type_error&) {  // the name is not UTF-8
    return std::vector<unsigned char>(name.begin(), name.end());
  }
}

void add_setup(Json& json, const Workspace& workspace, const Destination& to) {
  const Document& document = workspace.document;
  if (workspace.sample.empty()) {
    // The folder goes first, so that its copy holds the input's.
    if (!workspace.folder.empty()) json["folder"] = json_of(workspace.folder, to);
    json["input"] = json_of(workspace.input, to);
  } else {
    json["sample"] = workspace.sample;
  }
  add_chain(json, document, to);
  json["grey"] = document.convert_to_grey;
  add_reading(json, document.reading);
  for (const MarkedPicture& picture : document.examples) json["examples"].push_back(json_of(picture, to));
  if (!document.known_boxes.empty()) json["known_boxes"] = json_of(document.known_boxes, to);
  if (!document.reference.file.empty()) json["rival"]["file"] = json_of(document.reference.file, to);
  if (document.reference.shift != Point{}) json["rival"]["shift"] = json_of(document.reference.shift);
  if (!document.reference.chain.empty()) json["rival"]["chain"] = json_of(document.reference.chain, to);
  for (const Contour& contour : document.contours) json["contours"].push_back(json_of(contour));
  if (document.rings)
    json["rings"] = {{"inner", json_of(document.rings->inner)}, {"outer", json_of(document.rings->outer)}};
  if (document.range) json["range"] = {document.range->first, document.range->last};
  json["measuring"] = json_of(document.measuring);
  json["variant"] = workspace.variant;
  if (workspace.cuda_block != Size{}) json["cuda_block"] = text_of(workspace.cuda_block);
  json["frame"] = workspace.frame;
  json["edited_stage"] = workspace.edited_stage;
  if (workspace.viewed_stage < document.chain.size()) json["viewed_stage"] = workspace.viewed_stage;
  json["view"] = json_of(workspace.view);
}

std::string format_workspace(const Workspace& workspace, const fs::path& folder) {
  Json json{{"format_version", workspace_version}, {"tracker_version", workspace.tracker_version}};
  add_setup(json, workspace, {folder});
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void write_workspace(const fs::path& path, const Workspace& workspace, const Registry& operations) {
  OutputPlan plan({path},
                  {workspace.input, workspace.document.reference.file, workspace.document.known_boxes});
  for (const MarkedPicture& picture : workspace.document.examples) plan.protect(picture.file);
  const std::string text = format_workspace(workspace, folder_of(path));
  try {
    parse_workspace(text, {}, operations);
  } catch (const Error& error) {
    throw Error(
        fmt::format("{}: it is not saved, because it would not open again: {}", path.string(), error.what()));
  }
  plan.open(path).write(text);
  plan.commit();
}

}  // namespace ks::io
