#include "app/session/clipboard.h"

#include "io/file/output_file.h"
#include "io/file/paths.h"
#include "io/results/figure_writer.h"
#include "platform/clipboard.h"

namespace ks::app {

void Clipboard::copy(std::shared_ptr<const Figure> figure) {
  is_copying_ = true;
  copying_.start(
      [figure = std::move(figure)](const Job::Progress& progress) {
        platform::copy_png(io::encode_figure(*figure), progress.stop);
      },
      [this](const std::string& failure) {
        is_copying_ = false;
        failure.empty() ? prompts_.confirm("Copied the picture") : prompts_.tell({failure});
      });
}

void Clipboard::paste() {
  if (folder_.empty())
    throw Error("there is no home folder to keep a pasted picture in; open its file instead");
  const std::filesystem::path path = io::new_dated_path(folder_ / "captures", "pasted", "png");
  opener_.read_in_background(
      "the clipboard",
      [path](const std::stop_token& stop) {
        const std::string png = platform::paste_png(stop);
        if (png.empty()) throw Error("the clipboard holds no picture; copy one in another program first");
        io::OutputFile file(path);
        file.write(png);
        file.commit();
      },
      [this, path] { opener_.open({.source = path}); });
}

}  // namespace ks::app
