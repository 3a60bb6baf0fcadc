#include "ui/workbench/workbench_view.h"

namespace ks::ui {

WorkbenchView& workbench_view(const Context& context) {
  std::shared_ptr<WorkbenchView>& view = context.interaction.workbench;
  if (!view) view = std::make_shared<WorkbenchView>();
  return *view;
}

const KernelFile& edited_kernel(const Context& context) {
  return context.document.kernel_file(context.controls.current().operation());
}

ImU32 colour_of(workbench::Severity severity) {
  if (severity == workbench::Severity::error) return colour::bad;
  return severity == workbench::Severity::slow ? colour::highlight : colour::accent;
}

const workbench::Finding* chosen_finding(const Context& context) {
  const std::shared_ptr<const workbench::Report>& report = context.scene.kernel.check.report;
  const std::size_t index = workbench_view(context).finding;
  return report && index < report->findings.size() ? &report->findings[index] : nullptr;
}

Point pixel_at(const workbench::ArrayInfo& picture, std::int64_t offset) {
  const double pixel = std::floor(static_cast<double>(offset) / picture.pixel_bytes);
  const double y = std::floor(pixel / picture.row_pixels);
  return {pixel - y * picture.row_pixels, y};
}

}  // namespace ks::ui
