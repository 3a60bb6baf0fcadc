// The control that a step points at.
#include "ui/lessons/lessons.h"
#include "ui/pictures/pane.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

Rect rect_of(const Landmark& place) {
  return {{place.left, place.top}, {place.right, place.bottom}};
}

// The smallest control under the mouse, outside the lesson's own strip.
const Landmarks::value_type* control_under_mouse(const Landmarks& landmarks) {
  const ImVec2 mouse = ImGui::GetMousePos();
  if (landmarks.contains("lesson") && rect_of(landmarks.at("lesson")).contains(mouse)) return nullptr;
  const auto size = [](const Landmarks::value_type& each) {
    return rect_of(each.second).width() * rect_of(each.second).height();
  };
  const Landmarks::value_type* smallest = nullptr;
  for (const Landmarks::value_type& each : landmarks) {
    if (rect_of(each.second).contains(mouse) && !each.first.starts_with("##") &&
        (smallest == nullptr || size(each) < size(*smallest)))
      smallest = &each;
  }
  return smallest;
}

void draw_ring_around(const Rect& control, ImDrawList& canvas) {
  const Rect ring = control.inset(-em(0.2F));
  canvas.AddRect(ring.min, ring.max, colour::highlight, em(0.35F), 0, em(0.15F));
}

}  // namespace

void follow_lesson(Context& context) {
  LessonView& view = context.interaction.lesson;
  const Scene& scene = context.scene;
  if (!scene.lesson) {
    view = {};
    return;
  }
  if (std::exchange(view.file, scene.lesson->file) != scene.lesson->file) view.deleted.reset();
  const std::vector<LessonStep>& steps = scene.lesson->lesson.steps;
  view.is_step_added = std::exchange(view.steps, steps.size()) + 1 == steps.size() &&
                       steps.at(scene.lesson->step).text.empty();
  const std::string& control = steps.at(scene.lesson->step).points_at;
  Pointer& pointer = view.pointer;
  view.is_new_step = std::exchange(view.visit, scene.lesson->visit) != scene.lesson->visit;
  if (view.is_new_step || pointer.control != control) {
    pointer = {control};
    view.answer.clear();
    view.is_right.reset();
    view.cursor = -1;
    context.interaction.folded_tab.reset();
    context.interaction.plot_choice.reset();
  } else if (pointer.is_sought() && scene.opening.empty() && scene.shown &&
             (!scene.preview.computing || scene.controls.playing) && !scene.training.progress) {
    pointer.place = static_cast<Pointer::Place>(static_cast<int>(pointer.place) + 1);
  }
  if (!pointer.is_found) pointer.section.clear();
  pointer.frames_to_reveal = std::max(pointer.frames_to_reveal - 1, 0);
}

void point_at(const Context& context, const Rect& control) {
  Pointer& pointer = context.interaction.lesson.pointer;
  constexpr int frames_to_lay_out = 4;
  if (!std::exchange(pointer.is_found, true)) pointer.frames_to_reveal = frames_to_lay_out;
  // It may have appeared elsewhere just while it was looked for among the controls.
  const auto controls = context.landmarks.find("controls");
  if (controls == context.landmarks.end() || control.min.x >= controls->second.right) {
    pointer.section.clear();
    if (pointer.place == Pointer::Place::controls) pointer.place = Pointer::Place::in_view;
  }
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const bool is_in_view =
      control.min.y >= canvas.GetClipRectMin().y && control.max.y <= canvas.GetClipRectMax().y;
  if (pointer.frames_to_reveal > 0 && !is_in_view)
    ImGui::SetScrollFromPosY(control.centre().y - ImGui::GetWindowPos().y);
  // The ring of a control at its panel's edge reaches past that edge.
  if (is_in_view) canvas.PushClipRect(control.inset(-em(0.4F)).min, control.inset(-em(0.4F)).max);
  draw_ring_around(control, canvas);
  if (is_in_view) canvas.PopClipRect();
}

const Field* pointed_field(const Context& context) {
  const Parameters& parameters = context.controls.current();
  const Field* field = parameters.operation().find_field(context.interaction.lesson.pointer.control);
  return field != nullptr && parameters.uses(*field) && !field->holds<ModelRef>() ? field : nullptr;
}

void pick_control(Context& context) {
  bool& picks = context.interaction.lesson.picks_control;
  if (!picks || !context.scene.lesson) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(screen);
  ImGui::SetNextWindowFocus();
  ImGui::Begin("picking", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground);
  hint({{{0, 0}, screen}, {}}, "Click the control that this step is about. Esc cancels.");
  const Landmarks::value_type* control = control_under_mouse(context.landmarks);
  if (control != nullptr) draw_ring_around(rect_of(control->second), *ImGui::GetForegroundDrawList());
  const bool clicked = !ImGui::IsWindowAppearing() && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  if (clicked && control != nullptr) {
    EditLesson edit{context.scene.lesson->lesson, context.scene.lesson->step};
    // A parameter's number stands for the parameter.
    edit.lesson.steps.at(edit.step).points_at = control->first.substr(0, control->first.rfind(" value"));
    context.actions.emplace_back(std::move(edit));
  }
  picks = !clicked && !escape_pressed();
  context.mark("picking", {});
  ImGui::End();
}

}  // namespace ks::ui
