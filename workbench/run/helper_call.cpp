#include "workbench/run/helper_call.h"

#include <fmt/core.h>

#include <thread>

#include "core/base/sleep.h"
#include "workbench/model/diagnostic.h"

namespace ks::workbench {

std::optional<std::string> answer_of(platform::Helper& helper, std::string_view job,
                                     const platform::HelperRequest& request, const std::stop_token& stop) {
  // Cancelling ends the helper, and a new one takes longer to start than most requests take. So only a slow
  // request is cancelled.
  const std::stop_source overdue;
  const std::jthread watch([&](const std::stop_token& answered) {
    while (!answered.stop_requested()) {
      sleep_for(std::chrono::milliseconds(400), answered);
      if (stop.stop_requested() && !answered.stop_requested()) overdue.request_stop();
    }
  });
  using enum platform::HelperReply::Outcome;
  platform::HelperReply reply;
  try {
    reply = helper.call(request, overdue.get_token());
  } catch (const std::system_error& error) {
    throw NoCompiler(fmt::format(
        "{}, which runs {}, is missing, broken or from another version ({}); install KernelScope again",
        platform::helper_program().string(), job, error.code().message()));
  }
  if (reply.outcome == cancelled) throw Cancelled();
  if (reply.outcome == killed)
    throw Error(fmt::format("the process that runs {} was killed; try again", job));
  if (reply.outcome == failed)
    throw Error(
        fmt::format("{} has crashed or run out of memory; make the kernel smaller, or try again", job));
  return reply.outcome == answered ? std::optional(std::move(reply.bytes)) : std::nullopt;
}

}  // namespace ks::workbench
