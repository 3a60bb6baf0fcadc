#include "io/video/demuxer.h"

#include <cerrno>
#include <cstring>
#include <span>

#include "core/base/numbers.h"
#include "core/image/shape.h"
#include "io/file/unreadable.h"
#include "io/source/chunks.h"

namespace ks::io {
namespace {

// FFmpeg 7 gives only the first picture of a GIF that has no extension block. This one changes nothing.
constexpr std::string_view neutral_gif_block{"!\xF9\4\0\0\0\0\0", 8};

std::optional<std::int64_t> place_of_missing_gif_block(const InputFile& file) {
  if (file.head(4) != "GIF8") return std::nullopt;
  const std::int64_t first = first_gif_block(file);
  return file.bytes(first, 1) == "," ? std::optional(first) : std::nullopt;
}

}  // namespace

std::int64_t Demuxer::read_here(std::span<char> bytes) const {
  if (!insertion_) return file_->read_at(offset_, bytes);
  const std::int64_t past = offset_ - *insertion_;
  if (past < 0) return file_->read_at(offset_, bytes.first(std::min<std::int64_t>(std::ssize(bytes), -past)));
  if (past >= std::ssize(neutral_gif_block))
    return file_->read_at(offset_ - std::ssize(neutral_gif_block), bytes);
  return static_cast<std::int64_t>(neutral_gif_block.copy(bytes.data(), bytes.size(), past));
}

int Demuxer::read_bytes(void* self, std::uint8_t* bytes, int count) {
  auto& demuxer = *static_cast<Demuxer*>(self);
  const std::int64_t got =
      demuxer.read_here({reinterpret_cast<char*>(bytes), static_cast<std::size_t>(count)});
  if (got <= 0) return got == 0 ? AVERROR_EOF : AVERROR(EIO);
  demuxer.offset_ += got;
  return static_cast<int>(got);
}

std::int64_t Demuxer::seek_bytes(void* self, std::int64_t offset, int whence) {
  auto& demuxer = *static_cast<Demuxer*>(self);
  whence &= ~AVSEEK_FORCE;
  const std::int64_t size = demuxer.file_->size() + (demuxer.insertion_ ? std::ssize(neutral_gif_block) : 0);
  if (whence == AVSEEK_SIZE) return size;
  if (whence == SEEK_CUR) offset += demuxer.offset_;
  if (whence == SEEK_END) offset += size;
  if (offset < 0) return AVERROR(EINVAL);
  return demuxer.offset_ = offset;
}

Demuxer::Demuxer(std::shared_ptr<const InputFile> file)
    : file_(std::move(file)),
      insertion_(place_of_missing_gif_block(*file_)),
      io_(make_io(this, read_bytes, nullptr, seek_bytes)) {
  refuse_misleading(*file_);
  AVFormatContext* format = allocated(avformat_alloc_context());
  format->pb = io_.get();
  format->protocol_whitelist = av_strdup("none");
  format->io_open = [](AVFormatContext*, AVIOContext**, const char*, int, AVDictionary**) {
    return AVERROR(EPERM);
  };
  if (avformat_open_input(&format, "", nullptr, nullptr) < 0) refuse_unreadable(*file_);
  format_.reset(format);
  for (const AVStream* stream : std::span(format->streams, format->nb_streams)) {
    const Size size{stream->codecpar->width, stream->codecpar->height};
    if (size.width > 0 && size.height > 0) check_size(size);
  }

  const int found = avformat_find_stream_info(format, nullptr);
  if (found < 0) throw Error("the clip is damaged (" + ffmpeg_reason(found) + "); save or copy it again");
  const int index = av_find_best_stream(format, AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
  if (index < 0) throw Error("the file holds no video; open a picture or a clip");
  stream_ = format->streams[index];
  if (stream_->codecpar->codec_id == AV_CODEC_ID_SVG && avcodec_find_decoder(AV_CODEC_ID_SVG) == nullptr)
    refuse_unreadable(*file_);
  if (stream_->codecpar->codec_id == AV_CODEC_ID_WEBP && webp_chunks(*file_).contains("ANIM"))
    throw Error("it is an animated WebP, which cannot be read; convert it to GIF or MP4");
  for (AVStream* other : std::span(format->streams, format->nb_streams)) {
    if (other != stream_) other->discard = AVDISCARD_ALL;
  }
}

double Demuxer::frames_per_second() const {
  const AVRational rate = av_guess_frame_rate(format_.get(), stream_, nullptr);
  return rate.num > 0 && rate.den > 0 ? av_q2d(rate) : 0;
}

bool Demuxer::has_times() const {
  // The demuxers of bare streams are those that can be told a rate.
  return av_opt_find(format_.get(), "framerate", nullptr, 0, AV_OPT_SEARCH_CHILDREN) == nullptr;
}

bool Demuxer::lacks_delay() const {
  const std::string_view name = format_->iformat->name;
  if (name == "gif") return first_gif_delay(*file_) < 2;  // browsers ignore 1 too
  if (name != "apng") return false;
  const Chunks chunks = png_chunks(*file_);
  return chunks.contains("fcTL") && number_at(file_->bytes(chunks.at("fcTL").offset, 22), 20, 2, true) == 0;
}

bool Demuxer::gives_packet_lengths() const {
  const std::string_view name = format_->iformat->name;
  return has_times() && name != "mpegts" && name != "mpeg" && name != "nut";
}

bool Demuxer::has_separate_alpha() const {
  const AVDictionaryEntry* note = av_dict_get(stream_->metadata, "alpha_mode", nullptr, 0);
  return note != nullptr && std::string_view(note->value) == "1";
}

double Demuxer::capture_rate() const {
  const AVDictionaryEntry* note = av_dict_get(format_->metadata, "com.android.capture.fps", nullptr, 0);
  return note == nullptr ? 0 : parse_real(note->value).value_or(0);
}

double Demuxer::pixel_aspect() const {
  const AVRational width_over_height = av_guess_sample_aspect_ratio(format_.get(), stream_, nullptr);
  if (width_over_height.num <= 0 || width_over_height.den <= 0) return 1;
  return av_q2d(orientation().transposed ? width_over_height : av_inv_q(width_over_height));
}

double Demuxer::duration() const {
  const bool promised =
      format_->duration > 0 && format_->duration_estimation_method == AVFMT_DURATION_FROM_STREAM;
  return promised ? static_cast<double>(format_->duration) / AV_TIME_BASE : 0;
}

Orientation Demuxer::orientation() const {
  if (stream_->codecpar->codec_id == AV_CODEC_ID_WEBP)
    return exif_orientation(*file_, webp_chunks(*file_), "EXIF");
  std::array<std::int32_t, 9> matrix{};
#if LIBAVFORMAT_VERSION_INT >= AV_VERSION_INT(60, 15, 100)
  const AVCodecParameters& codec = *stream_->codecpar;
  const AVPacketSideData* note =
      av_packet_side_data_get(codec.coded_side_data, codec.nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  const std::uint8_t* stored = note != nullptr ? note->data : nullptr;
  const std::size_t bytes = note != nullptr ? note->size : 0;
#else
  std::size_t bytes = 0;
  const std::uint8_t* stored = av_stream_get_side_data(stream_, AV_PKT_DATA_DISPLAYMATRIX, &bytes);
#endif
  if (stored == nullptr || bytes < sizeof(matrix)) return {};
  std::memcpy(matrix.data(), stored, sizeof(matrix));
  // The stored pixel (p, q) is shown at (m0 p + m3 q, m1 p + m4 q).
  const bool transposed = std::llabs(matrix[1]) > std::llabs(matrix[0]);
  return {transposed, matrix[transposed ? 1 : 0] < 0, matrix[transposed ? 3 : 4] < 0};
}

PacketPtr Demuxer::next() {
  PacketPtr packet(allocated(av_packet_alloc()));
  while (av_read_frame(format_.get(), packet.get()) >= 0) {
    // An empty packet would tell the decoder that the stream has ended.
    if (packet->stream_index == stream_->index && packet->size > 0) return packet;
    av_packet_unref(packet.get());
  }
  return nullptr;
}

bool Demuxer::seek(std::int64_t timestamp) {
  return av_seek_frame(format_.get(), stream_->index, timestamp, AVSEEK_FLAG_BACKWARD) >= 0;
}

}  // namespace ks::io
