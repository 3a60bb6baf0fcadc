#include "app/session/jobs/thumbnail_job.h"

#include "io/file/image_folder.h"
#include "io/source/open_source.h"
#include "io/source/thumbnail.h"

namespace ks::app {
namespace {

constexpr std::size_t most_thumbnails = 300;

// Keeps the last clip open, since a strip asks for several of its frames.
class ThumbnailReader {
 public:
  explicit ThumbnailReader(std::stop_token stop) : stop_(std::move(stop)) {}

  // Empty for a file that cannot be read. Opening that file says why.
  Buffer read(const ui::ThumbnailOf& wanted) {
    try {
      if (wanted.path != path_) open(wanted);
      const int frame = std::min(wanted.frame.value_or(0), source_->info().frames - 1);
      return io::thumbnail_of(source_->read(frame, Colour::as_stored, pool_), wanted.side);
    } catch (const std::exception&) {
      throw_if_stopped(stop_);
      return {};
    }
  }

 private:
  void open(const ui::ThumbnailOf& wanted) {
    std::filesystem::path file = wanted.path;
    if (!wanted.frame && std::filesystem::is_directory(file)) file /= io::images_below(file, stop_).at(0);
    source_ = io::open_source_quickly(file, {}, stop_);
    source_->stop_on(stop_);
    path_ = wanted.path;
  }

  std::stop_token stop_;
  BufferPool pool_;
  std::filesystem::path path_;
  std::unique_ptr<FrameSource> source_;
};

}  // namespace

void ThumbnailJob::show(const std::vector<ui::ThumbnailOf>& wanted) {
  if (stamps_.size() > most_thumbnails) {
    const auto is_out_of_view = [&](const auto& entry) {
      return std::ranges::count(wanted, entry.first) == 0;
    };
    std::erase_if(state_.pictures, is_out_of_view);
    std::erase_if(stamps_, is_out_of_view);
  }
  state_.loading = true;
  job_.start(
      [this, wanted, known = stamps_](const Job::Progress& progress) {
        ThumbnailReader reader(progress.stop);
        for (const ui::ThumbnailOf& each : wanted) {
          const io::FileStamp stamp = io::stamp_of(each.path);
          if (known.contains(each) && known.at(each) == stamp) continue;
          progress.post([this, each, stamp, picture = reader.read(each)] {
            state_.pictures[each] = picture;
            stamps_[each] = stamp;
          });
          throw_if_stopped(progress.stop);
        }
      },
      [this](const std::string& /*failure*/) { state_.loading = false; });
}

}  // namespace ks::app
