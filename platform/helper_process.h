#pragma once

#include <memory>
#include <optional>

#include "platform/helper.h"

// What each system gives to Helper. Only platform/ includes this.
namespace ks::platform {

// A helper's first message.
inline constexpr std::string_view greeting = "KernelScope " KS_VERSION;

// A running helper program. The destructor ends it.
class HelperProcess {
 public:
  HelperProcess() = default;
  HelperProcess(const HelperProcess&) = delete;
  HelperProcess& operator=(const HelperProcess&) = delete;
  virtual ~HelperProcess() = default;

  // Returns false if the helper is gone.
  virtual bool send(const HelperRequest& request) = 0;
  // Whether it has answered or ended.
  virtual bool has_news(int patience_milliseconds) = 0;
  // Once it has news. Nothing if it has ended, or has sent something else.
  virtual std::optional<std::string> receive() = 0;
  // After `send` or `receive` has failed. Throws std::system_error if the fault is not the job's.
  virtual HelperReply::Outcome cause_of_end() = 0;
};

// What the helper prints goes nowhere, since a library's messages may quote a patient's file.
std::unique_ptr<HelperProcess> start_helper(const std::filesystem::path& program, const std::string& job);

}  // namespace ks::platform
