#include "workbench/run/compiler.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "workbench/messages/requests.h"
#include "workbench/run/helper_call.h"
#include "workbench/source/compiler_log.h"
#include "workbench/source/probe.h"

namespace ks::workbench {
namespace {

constexpr std::chrono::seconds compiler_deadline(20);
constexpr std::size_t compiler_memory = std::size_t{2} << 30;
constexpr std::size_t max_ptx_bytes = 32 << 20;

CompileReply ask_compiler(const CompileRequest& request, const std::stop_token& stop) {
  static platform::Helper helper(platform::helper_program(), "compiler");
  const std::optional<std::string> answer =
      answer_of(helper, "the compiler", {packed(request), nullptr, compiler_deadline, compiler_memory}, stop);
  if (!answer)
    throw SourceError(0, fmt::format("compiling takes more than {} s; unroll less, or use fewer templates",
                                     compiler_deadline.count()));
  auto reply = unpacked<CompileReply>(*answer);
  if (!reply.unavailable_reason.empty())
    throw NoCompiler(reply.unavailable_reason +
                     "; unpack all of a download, run scripts/install-nvrtc in a checkout, or name its "
                     "folder in KERNELSCOPE_NVRTC");
  if (reply.ptx.size() > max_ptx_bytes)
    throw SourceError(0, fmt::format("it compiles to more than {} MB; use smaller tables, or unroll less",
                                     max_ptx_bytes >> 20));
  return reply;
}

// A fault in the file itself spills into the probe that follows it, so the file is compiled again on its own.
[[noreturn]] void refuse_source(CompileRequest request, const std::string& first_log, const KernelFile& file,
                                const std::stop_token& stop) {
  request.source = with_prelude(file.text);
  request.kernels.clear();
  const CompileReply alone = ask_compiler(request, stop);
  std::vector<Diagnostic> all = diagnostics_in(alone.ptx.empty() ? alone.log : first_log, file);
  if (!alone.ptx.empty()) {
    // The first error is that of a //@ line, and its column one of generated code.
    std::erase_if(all, [](const Diagnostic& each) { return !each.is_error; });
    all.resize(std::min<std::size_t>(all.size(), 1));
    for (Diagnostic& each : all) each.column = 0;
  }
  if (std::ranges::none_of(all, &Diagnostic::is_error))
    all.push_back({0, 0, std::string(trim(first_log.substr(0, first_log.find('\n'))))});
  throw SourceError(std::move(all));
}

}  // namespace

Build compile(const KernelFile& file, const Directives& directives, BuildKind kind,
              const std::stop_token& stop) {
  // Every GPU since 2018 runs compute_75, and it is the oldest that NVRTC 13 knows.
  CompileRequest request{
      std::string(main_file),
      with_prelude(kind == BuildKind::debug ? with_shared_shapes(file.text) : file.text),
      file.headers,
      {"--gpu-architecture=compute_75", "--std=c++17", kind == BuildKind::debug ? "-G" : "-lineinfo"}};
  request.headers.merge(standard_headers());
  if (kind == BuildKind::optimised)
    request.source += "\n#pragma nv_diag_suppress 177, 550\n" + probe_source(directives);
  for (const LaunchDirective& launch : directives.launches) request.kernels.push_back(launch.kernel);
  CompileReply reply = ask_compiler(request, stop);
  for (const LaunchDirective& launch : directives.launches) {
    if (reply.log.find(fmt::format("non-__global__ function. Input name expression was: \" {}\"",
                                   launch.kernel)) != std::string::npos)
      throw SourceError(
          launch.line, fmt::format("only a kernel can be launched; put __global__ before {}", launch.kernel));
  }
  if (reply.ptx.empty()) refuse_source(request, reply.log, file, stop);
  Module module = parse_ptx(reply.ptx, main_file);
  return {std::move(reply.ptx), std::move(module), diagnostics_in(reply.log, file), std::move(reply.kernels)};
}

}  // namespace ks::workbench
