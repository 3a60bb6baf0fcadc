// All that is asked of NVRTC. It is loaded at run time, so that a build needs no CUDA toolkit.

#include <optional>

#include "helper/jobs.h"
#include "platform/folders.h"
#include "platform/helper.h"
#include "platform/library.h"
#include "platform/process.h"
#include "workbench/messages/requests.h"

namespace ks::helper {
namespace {

namespace fs = std::filesystem;
using workbench::CompileReply;
using workbench::CompileRequest;

// A folder that the user names, or else the one that scripts/start fills, an installed copy of that, or the
// toolkit's.
fs::path nvrtc_file() {
  if (const std::optional<std::string> named = platform::environment("KERNELSCOPE_NVRTC"))
    return platform::Library::find_below(*named, "nvrtc");
  for (const fs::path& folder :
       {platform::program_folder() / "nvrtc", platform::program_folder() / "../lib/kernelscope/nvrtc",
        fs::path(KS_TOOLKIT_LIBRARIES), fs::path("/usr/local/cuda/lib64")}) {
    if (fs::path file = platform::Library::find_below(folder, "nvrtc"); !file.empty()) return file;
  }
  return {};
}

std::vector<const char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers;
  pointers.reserve(texts.size());
  for (const std::string& text : texts) pointers.push_back(text.c_str());
  return pointers;
}

class Nvrtc {
 public:
  // NVRTC loads its built-in functions at its first compilation, which must therefore be one that may open
  // files.
  explicit Nvrtc(const fs::path& file) : library_(file) {
    if (const fs::path built_ins = platform::Library::find_below(file.parent_path(), "nvrtc-builtins");
        !built_ins.empty())
      platform::Library{built_ins};
    compile({.file_name = "first.cu", .source = "__global__ void first() {}"});
  }

  CompileReply compile(const CompileRequest& request) const {
    std::vector<const char*> names;
    std::vector<const char*> headers;
    for (const auto& [name, text] : request.headers) {
      names.push_back(name.c_str());
      headers.push_back(text.c_str());
    }
    Program program = nullptr;
    require(call("nvrtcCreateProgram", &program, request.source.c_str(), request.file_name.c_str(),
                 static_cast<int>(names.size()), headers.data(), names.data()));
    for (const std::string& kernel : request.kernels)
      require(call("nvrtcAddNameExpression", program, kernel.c_str()));
    const bool compiles = call("nvrtcCompileProgram", program, static_cast<int>(request.options.size()),
                               pointers_to(request.options).data());
    CompileReply reply{.ptx = compiles ? text_of(program, "nvrtcGetPTX") : "",
                       .log = text_of(program, "nvrtcGetProgramLog")};
    for (std::size_t i = 0; compiles && i < request.kernels.size(); ++i) {
      const char* lowered = nullptr;
      require(call("nvrtcGetLoweredName", program, request.kernels[i].c_str(), &lowered));
      reply.kernels.emplace_back(lowered);
    }
    require(call("nvrtcDestroyProgram", &program));
    return reply;
  }

 private:
  using Program = void*;

  // Each of NVRTC's functions returns 0 if it has worked. The arguments must be of its parameters' own types.
  template <class... Arguments>
  bool call(const std::string& name, Arguments... arguments) const {
    return library_.find<int(Arguments...)>(name.c_str())(arguments...) == 0;
  }

  static void require(bool has_worked) {
    if (!has_worked) throw Error("NVRTC has failed");
  }

  std::string text_of(Program program, const std::string& getter) const {
    std::size_t bytes = 0;
    require(call(getter + "Size", program, &bytes));
    std::string text(bytes + 1, '\0');
    require(call(getter, program, text.data()));
    return text.substr(0, text.find('\0'));
  }

  platform::Library library_;
};

}  // namespace

std::string answer_compiler(std::string_view request, std::FILE* /*file*/) {
  static std::optional<Nvrtc> nvrtc;
  CompileReply reply;
  if (!nvrtc) {
    const fs::path file = nvrtc_file();
    if (file.empty()) return packed(CompileReply{"NVIDIA's compiler NVRTC is not installed"});
    try {
      nvrtc.emplace(file);
    } catch (const std::runtime_error& error) {
      return packed(CompileReply{std::string("NVIDIA's compiler NVRTC cannot be loaded: ") + error.what()});
    }
  }
  // An #include could otherwise read any file, and an error message would show it.
  platform::without_opening_files(
      [&] { reply = nvrtc->compile(workbench::unpacked<CompileRequest>(request)); });
  return packed(std::move(reply));
}

}  // namespace ks::helper
