#pragma once

#include "ui/shell/context.h"

// The strip above the pictures, in which a lesson is taken or edited.
namespace ks::ui {

// Call before a frame's panels. It starts afresh with each step, and moves the search for its control on.
void follow_lesson(Context& context);
void draw_lesson(Context& context, const OpenLesson& open);
void draw_lesson_editor(Context& context, const OpenLesson& open);
// A step's text and its question, as the class sees them.
void draw_step_text(Context& context, const LessonStep& step);
// Draws Markdown as the next item, wrapped to the room.
void draw_rich_text(const Context& context, std::string_view markdown, ImU32 colour = colour::text);
// Draws the dialog for a step's question, while that is open.
void edit_question(Context& context, std::optional<LessonQuestion>& question);

// Rings the control that the step points at, which has just been drawn there.
void point_at(const Context& context, const Rect& control);
// The edited stage's parameter that the step points at, or null.
const Field* pointed_field(const Context& context);
// Lets the author click on the control that a step is to point at. Call after all panels.
void pick_control(Context& context);

}  // namespace ks::ui
