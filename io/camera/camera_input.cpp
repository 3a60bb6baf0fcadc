#include "io/camera/camera_input.h"

#include <fmt/core.h>

#include <filesystem>
#include <thread>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "platform/camera.h"
#include "platform/library.h"

namespace ks::io {
namespace {

constexpr std::string_view graph_prefix = "lavfi:";

const AVInputFormat* device_format(const char* name) {
  try {
    // The two libraries' major versions go in step.
    [[maybe_unused]] static const bool registered =
        (platform::Library("avdevice", LIBAVFORMAT_VERSION_MAJOR).find<void()>("avdevice_register_all")(),
         true);
  } catch (const std::runtime_error& error) {
    throw Error(fmt::format("cameras need FFmpeg's libavdevice ({}); install it", error.what()));
  }
  const AVInputFormat* format = av_find_input_format(name);
  if (format == nullptr) throw Error(fmt::format("this FFmpeg was built without {}", name));
  return format;
}

std::string why_not_open(int status) {
  if (status == AVERROR(ENOENT) || status == AVERROR(ENODEV) || status == AVERROR(ENXIO))
    return "there is no such camera; plug it in, or choose another";
  if (status == AVERROR(EBUSY)) return "it is busy; close the program that uses it";
  if (status == AVERROR(EACCES) || status == AVERROR(EPERM))
    return "you may not use it; on Linux, join the group video";
  if (status == AVERROR(EIO))  // DirectShow's one error for all causes
    return "it does not start; close any program that uses it, and allow cameras in the system's privacy "
           "settings";
  return fmt::format("it gives no video ({}); choose another", ffmpeg_reason(status));
}

}  // namespace

std::string camera_device(const std::string& name) {
  const std::optional<int> number = name.empty() ? 0 : parse_integer(name);
  return number ? platform::camera_device(*number) : name;
}

CameraInput::CameraInput(const std::string& device, std::stop_token stop) : stop_(std::move(stop)) {
  keep_ffmpeg_quiet();
  std::error_code missing;
  const bool is_pipe = std::filesystem::is_fifo(device, missing);
  const bool is_graph = device.starts_with(graph_prefix);
  if (std::filesystem::is_regular_file(device, missing) || std::filesystem::is_directory(device, missing))
    throw Error("it is a file and no camera; open it as one");
  is_device_ = !is_pipe && !is_graph;
  const AVInputFormat* format =
      is_pipe ? nullptr : device_format(is_graph ? "lavfi" : platform::camera_format());
  const std::optional<std::string> address = is_device_ ? platform::camera_address(device)
                                             : is_pipe  ? "file:" + device
                                                        : device.substr(graph_prefix.size());
  if (!address) throw Error(why_not_open(AVERROR(ENODEV)));

  AVFormatContext* context = allocated(avformat_alloc_context());
  if (is_device_) context->flags |= AVFMT_FLAG_NONBLOCK;
  context->interrupt_callback = {
      [](void* token) { return static_cast<std::stop_token*>(token)->stop_requested() ? 1 : 0; }, &stop_};
  AVDictionary* options = nullptr;
  av_dict_set(&options, "protocol_whitelist", "file", 0);  // a playlist in a pipe must not reach the network
  const int status = avformat_open_input(&context, address->c_str(), format, &options);
  av_dict_free(&options);
  context_.reset(context);
  throw_if_stopped(stop_);
  if (status < 0) throw Error(why_not_open(status));
  if (is_pipe) avformat_find_stream_info(context, nullptr);
  while (stream_ < static_cast<int>(context->nb_streams) &&
         context->streams[stream_]->codecpar->codec_type != AVMEDIA_TYPE_VIDEO)
    ++stream_;
  if (stream_ == static_cast<int>(context->nb_streams)) throw Error("it gives no video; choose another");
  decoder_.emplace(*context->streams[stream_]->codecpar);
}

PacketPtr CameraInput::next_packet() {
  while (true) {
    throw_if_stopped(stop_);
    PacketPtr packet(allocated(av_packet_alloc()));
    const int status = av_read_frame(context_.get(), packet.get());
    if (status == AVERROR(EAGAIN)) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    } else if (status < 0) {
      return nullptr;
    } else if (packet->stream_index == stream_) {
      return packet;
    }
  }
}

CameraInput::Frame CameraInput::next() {
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the constructor fills it
  const FramePtr frame = decoder_->next([this] { return next_packet(); });
  throw_if_stopped(stop_);
  if (!frame) throw Error("it has stopped giving pictures; is it unplugged?");
  check_size({frame->width, frame->height});
  const std::int64_t ticks =
      frame->best_effort_timestamp == AV_NOPTS_VALUE ? 0 : frame->best_effort_timestamp;
  return {converter_.convert(*frame, FrameConverter::channels_of(*frame), pool_),
          static_cast<double>(ticks) * av_q2d(context_->streams[stream_]->time_base)};
}

}  // namespace ks::io
