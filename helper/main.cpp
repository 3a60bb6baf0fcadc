// kernelscope-helper: the process in which KernelScope runs work that may crash or hang.

#include <map>

#include "helper/jobs.h"
#include "platform/helper.h"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): the program sees any end as a failure
  const std::map<std::string_view, ks::platform::HelperJob> jobs{{"dicom", ks::helper::answer_dicom},
                                                                 {"heif", ks::helper::answer_heif},
                                                                 {"compiler", ks::helper::answer_compiler},
                                                                 {"gpu", ks::helper::answer_gpu}};
  if (argc == 2 && jobs.contains(argv[1])) ks::platform::serve_as_helper(jobs.at(argv[1]));
  static_cast<void>(
      std::fputs("kernelscope-helper: this is a part of KernelScope; run kernelscope\n", stderr));
  return 2;
}
