#include "io/file/helper_call.h"

#include <fmt/core.h>

#include "core/base/error.h"

namespace ks::io {

std::optional<std::string> ask_helper(platform::Helper& helper, std::string_view format,
                                      const platform::HelperRequest& request, const std::stop_token& stop) {
  using enum platform::HelperReply::Outcome;
  platform::HelperReply reply;
  try {
    reply = helper.call(request, stop);
  } catch (const std::system_error& error) {
    const std::string program =
        fmt::format("{}, which reads {},", platform::helper_program().string(), format);
    if (error.code() == std::errc::protocol_error)
      throw Error(program + " is broken or from another version; install KernelScope again and restart it");
    const bool missing = error.code() == std::errc::no_such_file_or_directory;
    throw Error(fmt::format("{} cannot be run ({}){}", program, error.code().message(),
                            missing ? "; keep it beside kernelscope" : ""));
  }
  if (reply.outcome == cancelled) throw Cancelled();
  if (reply.outcome == killed)
    throw Error(
        fmt::format("the process that reads {} was killed, perhaps for lack of memory; try again", format));
  if (reply.outcome == timed_out)
    throw Error(fmt::format("reading it took more than {} s, so it may be damaged; export it again",
                            helper_deadline.count()));
  return reply.outcome == answered ? std::optional(std::move(reply.bytes)) : std::nullopt;
}

}  // namespace ks::io
