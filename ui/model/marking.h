#pragma once

#include "ui/model/scene.h"

// The user's boxes and strokes on the picture that is shown.
namespace ks::ui {

// A camera's frame, or a picture that is on its way, cannot be marked.
bool can_mark(const Scene& scene);
// What to add to a place on the shown picture to get the place of a mark.
Point crop_corner(const Scene& scene);
// Has no marks if there are none.
const MarkedPicture& marks_on(const Scene& scene, const Document& document);
// Changes the marks, and forgets the picture if none are left. The picture must be one that can be marked.
void edit_marks(const Scene& scene, Document& document, const std::function<void(MarkedPicture&)>& edit);

}  // namespace ks::ui
