// Boxes and strokes, as the user draws them and as they are shown.
#include "ui/learning/learning.h"
#include "ui/model/marking.h"
#include "ui/pictures/layers.h"
#include "ui/pictures/pixel_overlays.h"

namespace ks::ui {
namespace {

// Shift leaves the mouse to pan with.
bool may_mark(const Context& context) {
  return can_mark(context.scene) && !ImGui::GetIO().KeyShift && ImGui::IsMousePosValid() &&
         context.interaction.tool == Tool::none;
}

Box moved(Box box, Point by) {
  return {box.x + static_cast<int>(by.x), box.y + static_cast<int>(by.y), box.width, box.height};
}

void drag_box(Context& context, const Pane& pane) {
  const CodeRegion part = dragged_region(pane, context.view.viewport.picture).pixels();
  const Box box{part.left, part.top, part.right - part.left, part.bottom - part.top};
  canvas_on(context, pane).outline(footprint_of(box), packed(object_colour));
  if (!ImGui::IsMouseReleased(ImGuiMouseButton_Left)) return;
  // A click that slips is no box.
  const bool is_slip = static_cast<float>(std::max(box.width, box.height)) * pane.zoom < em(0.8F);
  if (is_slip || std::min(box.width, box.height) < least_box_side) {
    context.interaction.flash = "That box is too small. Zoom in for a small object.";
    return;
  }
  edit_marks(context.scene, context.document,
             [own = moved(box, crop_corner(context.scene))](MarkedPicture& marks) {
               std::erase_if(marks.mistakes, [&](const Box& mistake) { return overlap(mistake, own) > 0.5; });
               if (marks.objects.size() < max_marks) marks.objects.push_back(own);
               marks.is_background = false;
             });
}

void remove_box_at(Context& context, Point place) {
  const auto remove = [&](std::vector<Box>& boxes) {
    const auto found =
        std::ranges::find_if(boxes, [&](const Box& box) { return box.contains(place.x, place.y); });
    return found != boxes.end() && (boxes.erase(found), true);
  };
  edit_marks(context.scene, context.document,
             [&](MarkedPicture& marks) { return remove(marks.mistakes) || remove(marks.objects); });
  if (object_count(context.document.examples) == 0) erase_marks(context.document.examples, MarkSort::boxes);
}

void mark_as_false(Context& context, const Box& box) {
  const std::vector<Box>& objects = marks_on(context.scene, context.document).objects;
  if (object_count(context.document.examples) == 0) {
    context.interaction.flash = "This model came without its examples. Box some objects to train a new one.";
  } else if (std::ranges::any_of(objects, [&](const Box& object) { return overlap(object, box) > 0.5; })) {
    context.interaction.flash = "You have boxed this as an object. Click your box at the left to remove it.";
  } else {
    edit_marks(context.scene, context.document, [&](MarkedPicture& marks) {
      if (marks.mistakes.size() < max_marks && std::ranges::count(marks.mistakes, box) == 0)
        marks.mistakes.push_back(box);
    });
  }
}

}  // namespace

const Detection* detection_at(const Shown& shown, Point pixel) {
  const Detection* smallest = nullptr;
  for (const Detection& each : shown.analysis.summary.detections) {
    if (each.box.contains(pixel.x + 0.5, pixel.y + 0.5) &&
        (smallest == nullptr || each.box.area() < smallest->box.area()))
      smallest = &each;
  }
  return smallest;
}

bool edit_boxes(Context& context, const Pane& pane, bool shows_found) {
  if (!may_mark(context) || !context.scene.shown) return false;
  const bool is_left_button =
      ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  if ((ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && is_left_button) {
    context.controls.playing = false;
    if (dragged_from_place()) drag_box(context, pane);
  }
  // With a side panel open, a click pins a place.
  if (!clicked_in_place() || context.view.side_panel != SidePanel::none) return true;
  const Point corner = crop_corner(context.scene);
  if (!shows_found) {
    remove_box_at(context, pane.mouse() + corner + Point{0.5, 0.5});
  } else if (const Detection* found = detection_at(*context.scene.shown, pane.mouse())) {
    mark_as_false(context, moved(found->box, corner));
  }
  return true;
}

void draw_own_boxes(const Context& context, const Pane& pane) {
  const PictureCanvas canvas = canvas_on(context, pane);
  const MarkedPicture& marks = marks_on(context.scene, context.document);
  for (const Box& box : marks.objects)
    canvas.outline(footprint_of(box, crop_corner(context.scene)), packed(object_colour));
  for (const Box& box : marks.mistakes) {
    const Footprint area = footprint_of(box, crop_corner(context.scene));
    canvas.outline(area, packed(mistake_colour));
    canvas.list.AddLine(canvas.at(area.left, area.top), canvas.at(area.right, area.bottom),
                        packed(mistake_colour), canvas.stroke);
    canvas.list.AddLine(canvas.at(area.left, area.bottom), canvas.at(area.right, area.top),
                        packed(mistake_colour), canvas.stroke);
  }
}

bool paint_strokes(Context& context, const Pane& pane) {
  Brush& brush = context.interaction.brush;
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) brush.is_down = false;
  if (!may_mark(context)) return false;
  if (ImGui::IsItemHovered())
    ImGui::GetWindowDrawList()->AddCircle(
        ImGui::GetMousePos(), static_cast<float>(brush.radius) * pane.zoom + 1,
        brush.label == 0 ? IM_COL32_WHITE : packed(class_colour(brush.label)), 0, pen(context));
  const bool may_be_pin = context.view.side_panel != SidePanel::none && !dragged_from_place();
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDown(ImGuiMouseButton_Left) || may_be_pin) return true;
  context.controls.playing = false;
  const auto place_of = [&](Point point) {
    const Point inside = clamped_to(point, context.view.viewport.picture) + crop_corner(context.scene);
    return Point{std::round(inside.x), std::round(inside.y)};
  };
  edit_marks(context.scene, context.document, [&](MarkedPicture& marks) {
    if (marks.strokes.size() == max_marks) return;
    if (!std::exchange(brush.is_down, true) || marks.strokes.empty())
      marks.strokes.push_back(
          {brush.label,
           std::round(brush.radius),
           {place_of(pane.to_picture(ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left]))}});
    std::vector<Point>& points = marks.strokes.back().points;
    if (distance(points.back(), place_of(pane.mouse())) >= 2 && points.size() < max_marks)
      points.push_back(place_of(pane.mouse()));
  });
  return true;
}

// The strokes are drawn from the very pixels that are learned from.
void draw_strokes(const Context& context, const Pane& pane) {
  const std::vector<BrushStroke>& strokes = marks_on(context.scene, context.document).strokes;
  if (strokes.empty() || !context.scene.file) return;
  PaintedStrokes& painted = context.interaction.painted;
  const Size size = context.scene.file->info.uncropped_size;
  if (painted.strokes != strokes || painted.labels.shape().size() != size)
    painted = {strokes, painted_labels(strokes, size)};
  const Point corner = crop_corner(context.scene);
  draw_classes(context,
               {pane.visible_part(context.view.viewport.picture),
                pane.corner - vec(corner.x, corner.y) * pane.zoom, pane.zoom},
               context.host_surfaces.of(painted.labels), 0.9F);
}

}  // namespace ks::ui
