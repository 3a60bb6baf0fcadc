#include <fmt/core.h>

#include <algorithm>

#include "io/pictures/readers.h"
#include "io/source/frame_times.h"
#include "io/source/selection.h"
#include "io/source/warnings.h"
#include "io/tiff/page.h"
#include "io/tiff/stack.h"

namespace ks::io {
namespace {

// Where a plane lies.
struct PagePlace {
  toff_t directory;
  std::uint64_t shift = 0;  // from the directory's own pixels to the plane's
};

struct PageList {
  std::vector<PagePlace> places;
  bool is_cut = false;  // a damaged page ends it
};

// One clip of a stack: its frames run through time, or else through the slices.
struct StackSeries {
  const Stack* stack;
  int slice;

  int frames() const { return stack->times > 1 ? stack->times : stack->slices; }
  std::size_t plane(int frame, int channel) const {
    return stack->times > 1 ? stack->plane(frame, slice, channel) : stack->plane(0, frame, channel);
  }
  // The channels whose first frame is in this file. OME may keep each in a file of its own.
  std::vector<int> channels_held(const PageList& pages) const {
    std::vector<int> held;
    for (int channel = 0; channel < std::ssize(stack->channel_names); ++channel) {
      if (holds(pages, 0, channel)) held.push_back(channel);
    }
    return held;
  }
  bool holds(const PageList& pages, int frame, int channel) const {
    const int page = stack->pages[plane(frame, channel)];
    return page >= 0 && page < std::ssize(pages.places);
  }
};

bool is_all_there(const TiffFile& tiff) {
  const std::uint32_t pieces =
      TIFFIsTiled(tiff.get()) != 0 ? TIFFNumberOfTiles(tiff.get()) : TIFFNumberOfStrips(tiff.get());
  const auto size = static_cast<std::uint64_t>(tiff.size());
  const std::uint64_t start = TIFFGetStrileOffset(tiff.get(), pieces - 1);
  return start <= size && TIFFGetStrileByteCount(tiff.get(), pieces - 1) <= size - start;
}

bool is_thumbnail(const TiffFile& tiff) {
  return (tiff.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE, 0) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
}

// The current page and those after it, without thumbnails.
PageList list_pages(const TiffFile& tiff, const std::stop_token& stop) {
  PageList pages{{{TIFFCurrentDirOffset(tiff.get())}}};
  while (!pages.is_cut && TIFFLastDirectory(tiff.get()) == 0) {
    throw_if_stopped(stop);
    pages.is_cut = TIFFReadDirectory(tiff.get()) == 0 || !is_all_there(tiff);
    if (!pages.is_cut && !is_thumbnail(tiff)) pages.places.push_back({TIFFCurrentDirOffset(tiff.get())});
  }
  return pages;
}

TiffPage page_at(TiffFile& tiff, PagePlace place) {
  tiff.shift_reads(0);
  if (TIFFSetSubDirectory(tiff.get(), place.directory) == 0) tiff.refuse_broken();
  return describe_page(tiff);
}

// ImageJ lays the planes one after the other, and gives a large stack a directory for the first alone.
void add_contiguous_planes(TiffFile& tiff, PageList& pages, std::size_t planes) {
  const TiffPage page = page_at(tiff, pages.places.front());
  if (tiff.tag<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE) != COMPRESSION_NONE ||
      TIFFIsTiled(tiff.get()) != 0)
    return;
  const std::uint64_t bytes =
      TIFFScanlineSize64(tiff.get()) * page.stored.height * (page.planar ? page.samples : 1);
  const std::uint64_t start = TIFFGetStrileOffset(tiff.get(), 0);
  for (std::size_t plane = 1;
       plane < planes && start + (plane + 1) * bytes <= static_cast<std::uint64_t>(tiff.size()); ++plane)
    pages.places.push_back({pages.places.front().directory, plane * bytes});
}

std::vector<StackSeries> series_of(const std::vector<Stack>& stacks, const PageList& pages) {
  std::vector<StackSeries> all;
  for (const Stack& stack : stacks) {
    for (int slice = 0; slice < (stack.times > 1 ? stack.slices : 1); ++slice) {
      if (const StackSeries series{&stack, slice}; !series.channels_held(pages).empty())
        all.push_back(series);
    }
  }
  return all;
}

std::string name_of(const StackSeries& series) {
  const Stack& stack = *series.stack;
  if (stack.times == 1 || stack.slices == 1) return stack.name;
  return stack.name + (stack.name.empty() ? "" : ", ") + slice_name(series.slice, stack.slices);
}

// The info of these pages, as far as they make one clip.
SourceInfo describe_clip(TiffFile& tiff, std::span<const PagePlace> places, const std::stop_token& stop) {
  SourceInfo clip = page_at(tiff, places.front()).info;
  for (const PagePlace place : places.subspan(1)) {
    throw_if_stopped(stop);
    const std::string name = fmt::format("page {}", clip.frames + 1);
    try {
      if (!extend_clip(clip, page_at(tiff, place).info, name)) break;
    } catch (const Error& error) {
      clip.warnings.push_back(fmt::format("the clip ends before {}: {}", name, error.what()));
      break;
    }
  }
  return clip;
}

void calibrate_stack(SourceInfo& clip, const StackSeries& series, int channel) {
  const Stack& stack = *series.stack;
  clip.millimetres_per_pixel = stack.pixel_width;
  if (stack.pixel_width > 0 && stack.pixel_height > 0)
    clip.pixel_aspect = stack.pixel_height / stack.pixel_width;
  std::vector<double> seconds;
  for (int frame = 0; frame < clip.frames && stack.times > 1 && !stack.seconds.empty(); ++frame)
    seconds.push_back(stack.seconds[series.plane(frame, channel)]);
  if (!set_frame_times(clip, std::move(seconds)) && clip.frames > 1 && stack.seconds_per_frame > 0)
    clip.frames_per_second = 1 / stack.seconds_per_frame;
}

// Narrows the pages to those of the selected series and channel, and describes them.
SourceInfo select_from_stack(TiffFile& tiff, PageList& pages, const std::vector<StackSeries>& all,
                             const Selection& selection, const std::stop_token& stop) {
  const StackSeries& series = all[chosen_index(selection.series, all.size(), "series")];
  const std::vector<int> channels = series.channels_held(pages);
  const int channel =
      channels[channels.size() > 1 ? chosen_index(selection.channel, channels.size(), "channel") : 0];
  std::vector<PagePlace> places;
  for (int frame = 0; frame < series.frames() && series.holds(pages, frame, channel); ++frame)
    places.push_back(pages.places[series.stack->pages[series.plane(frame, channel)]]);
  pages.places = std::move(places);

  SourceInfo clip = describe_clip(tiff, pages.places, stop);
  if (std::ssize(pages.places) < series.frames())
    clip.warnings.push_back(fmt::format("its header counts {} frames, but this file holds {}{}",
                                        series.frames(), pages.places.size(),
                                        pages.is_cut ? "; it is damaged or cut short" : ""));
  for (const StackSeries& each : all) clip.series_names.push_back(name_of(each));
  for (const int each : channels) clip.channel_names.push_back(series.stack->channel_names[each]);
  calibrate_stack(clip, series, channel);
  return clip;
}

SourceInfo select_pages(TiffFile& tiff, PageList& pages, const Selection& selection,
                        const std::stop_token& stop) {
  page_at(tiff, pages.places.front());
  const std::string description = tiff.text(TIFFTAG_IMAGEDESCRIPTION);
  const bool from_imagej = description.starts_with("ImageJ=");
  std::vector<Stack> stacks =
      stacks_in(description, tiff.tag(TIFFTAG_XRESOLUTION, 0.0F), tiff.tag(TIFFTAG_YRESOLUTION, 0.0F));
  if (from_imagej && pages.places.size() == 1)
    add_contiguous_planes(tiff, pages, stacks.front().pages.size());
  // A program that adds pages may leave the description as it was.
  if (from_imagej && pages.places.size() > stacks.front().pages.size()) stacks.clear();
  const std::vector<StackSeries> all = series_of(stacks, pages);
  const bool has_choice = all.size() > 1 || (!all.empty() && all.front().channels_held(pages).size() > 1);
  if (!all.empty() && !(has_choice && selection.stored_order))
    return select_from_stack(tiff, pages, all, selection, stop);

  SourceInfo clip = describe_clip(tiff, pages.places, stop);
  if (has_choice) clip.warnings.emplace_back(stored_order_warning);
  if (pages.is_cut && clip.frames == std::ssize(pages.places))
    clip.warnings.push_back(
        fmt::format("the clip ends before page {}: it is damaged or cut short", clip.frames + 1));
  return clip;
}

}  // namespace

Pictures read_tiff(const std::shared_ptr<const InputFile>& file, const Selection& selection,
                   const std::stop_token& stop) {
  const auto tiff = std::make_shared<TiffFile>(file);
  while (is_thumbnail(*tiff) && TIFFLastDirectory(tiff->get()) == 0) {
    if (TIFFReadDirectory(tiff->get()) == 0) tiff->refuse_broken();
  }
  const bool only_a_thumbnail = is_thumbnail(*tiff);
  PageList pages = list_pages(*tiff, stop);
  SourceInfo info = select_pages(*tiff, pages, selection, stop);
  if (only_a_thumbnail)
    info.warnings.emplace_back(
        "only its thumbnail can be read, as with a camera's raw file; export the full picture as TIFF or "
        "JPEG");
  int channel = 0;
  if (const int samples = page_at(*tiff, pages.places.front()).grey_channels;
      samples > 1 && info.channel_names.size() < 2) {
    info.channel_names.assign(samples, "");
    channel = chosen_index(selection.channel, samples, "channel");
  }
  return {info, [tiff, info, channel, places = std::move(pages.places)](int frame,
                                                                        const std::stop_token& /*stop*/) {
            const TiffPage page = page_at(*tiff, places[frame]);
            if (!still_fits(page.info, info)) throw Error("it has changed; open it again");
            if (channel >= page.grey_channels)
              throw Error(fmt::format("frame {} has no channel {}", frame, channel));
            tiff->shift_reads(places[frame].shift);
            return decode_page(*tiff, page, channel);
          }};
}

}  // namespace ks::io
