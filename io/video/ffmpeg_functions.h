#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/base64.h>
#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include <cstdint>

#include "platform/library.h"

// A system's FFmpeg brings over a hundred libraries with it, which would take most of a short command's time.
// So it is loaded at its first use, and within this namespace its functions' names stand for calls that do
// so.
namespace ks::io {

enum class FfmpegPart : std::uint8_t { avformat, avcodec, avutil, swscale };

// Throws Error if that library cannot be loaded.
platform::Library ffmpeg_library(FfmpegPart part);

template <class Place, class Result, class... Arguments>
Result call_ffmpeg(Arguments... arguments) {
  static auto* const function = ffmpeg_library(Place::part).template find<Result(Arguments...)>(Place::name);
  return function(arguments...);
}

// The argument only gives the function's type.
template <class Place, class Result, class... Arguments>
constexpr auto call_on_demand(Result (* /*function*/)(Arguments...)) {
  return &call_ffmpeg<Place, Result, Arguments...>;
}

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses): these declare FFmpeg's names
#define KS_FFMPEG(library, function)                        \
  struct PlaceOf##function {                                \
    static constexpr FfmpegPart part = FfmpegPart::library; \
    static constexpr const char* name = #function;          \
  };                                                        \
  inline constexpr auto function = call_on_demand<PlaceOf##function>(decltype(&::function){})

KS_FFMPEG(avformat, av_find_best_stream);
KS_FFMPEG(avformat, av_find_input_format);
KS_FFMPEG(avformat, av_guess_frame_rate);
KS_FFMPEG(avformat, av_guess_sample_aspect_ratio);
KS_FFMPEG(avformat, av_interleaved_write_frame);
KS_FFMPEG(avformat, av_read_frame);
KS_FFMPEG(avformat, av_seek_frame);
KS_FFMPEG(avformat, av_write_trailer);
KS_FFMPEG(avformat, avformat_alloc_context);
KS_FFMPEG(avformat, avformat_alloc_output_context2);
KS_FFMPEG(avformat, avformat_close_input);
KS_FFMPEG(avformat, avformat_find_stream_info);
KS_FFMPEG(avformat, avformat_free_context);
KS_FFMPEG(avformat, avformat_new_stream);
KS_FFMPEG(avformat, avformat_open_input);
KS_FFMPEG(avformat, avformat_write_header);
KS_FFMPEG(avformat, avio_alloc_context);
KS_FFMPEG(avformat, avio_context_free);

KS_FFMPEG(avcodec, av_grow_packet);
KS_FFMPEG(avcodec, av_packet_alloc);
KS_FFMPEG(avcodec, av_packet_clone);
KS_FFMPEG(avcodec, av_packet_free);
KS_FFMPEG(avcodec, av_packet_get_side_data);
KS_FFMPEG(avcodec, av_packet_rescale_ts);
KS_FFMPEG(avcodec, av_packet_unref);
KS_FFMPEG(avcodec, av_parser_close);
KS_FFMPEG(avcodec, av_parser_init);
KS_FFMPEG(avcodec, av_parser_parse2);
KS_FFMPEG(avcodec, avcodec_alloc_context3);
KS_FFMPEG(avcodec, avcodec_descriptor_get);
KS_FFMPEG(avcodec, avcodec_find_decoder);
KS_FFMPEG(avcodec, avcodec_find_encoder);
KS_FFMPEG(avcodec, avcodec_find_encoder_by_name);
KS_FFMPEG(avcodec, avcodec_flush_buffers);
KS_FFMPEG(avcodec, avcodec_free_context);
KS_FFMPEG(avcodec, avcodec_get_name);
KS_FFMPEG(avcodec, avcodec_open2);
KS_FFMPEG(avcodec, avcodec_parameters_from_context);
KS_FFMPEG(avcodec, avcodec_parameters_to_context);
KS_FFMPEG(avcodec, avcodec_receive_frame);
KS_FFMPEG(avcodec, avcodec_receive_packet);
KS_FFMPEG(avcodec, avcodec_send_frame);
KS_FFMPEG(avcodec, avcodec_send_packet);

KS_FFMPEG(avutil, av_base64_encode);
KS_FFMPEG(avutil, av_buffer_pool_get);
KS_FFMPEG(avutil, av_buffer_pool_init);
KS_FFMPEG(avutil, av_buffer_pool_uninit);
KS_FFMPEG(avutil, av_d2q);
KS_FFMPEG(avutil, av_dict_free);
KS_FFMPEG(avutil, av_dict_get);
KS_FFMPEG(avutil, av_dict_set);
KS_FFMPEG(avutil, av_frame_alloc);
KS_FFMPEG(avutil, av_frame_copy);
KS_FFMPEG(avutil, av_frame_copy_props);
KS_FFMPEG(avutil, av_frame_free);
KS_FFMPEG(avutil, av_frame_get_buffer);
KS_FFMPEG(avutil, av_frame_make_writable);
KS_FFMPEG(avutil, av_free);
KS_FFMPEG(avutil, av_image_fill_arrays);
KS_FFMPEG(avutil, av_image_get_buffer_size);
KS_FFMPEG(avutil, av_image_get_linesize);
KS_FFMPEG(avutil, av_log_set_level);
KS_FFMPEG(avutil, av_malloc);
KS_FFMPEG(avutil, av_opt_find);
KS_FFMPEG(avutil, av_pix_fmt_count_planes);
KS_FFMPEG(avutil, av_pix_fmt_desc_get);
KS_FFMPEG(avutil, av_read_image_line2);
KS_FFMPEG(avutil, av_strdup);
KS_FFMPEG(avutil, av_strerror);

KS_FFMPEG(swscale, sws_freeContext);
KS_FFMPEG(swscale, sws_getCachedContext);
KS_FFMPEG(swscale, sws_getCoefficients);
KS_FFMPEG(swscale, sws_getContext);
KS_FFMPEG(swscale, sws_scale);
KS_FFMPEG(swscale, sws_setColorspaceDetails);

#if LIBAVFORMAT_VERSION_INT >= AV_VERSION_INT(60, 15, 100)
KS_FFMPEG(avcodec, av_packet_side_data_get);
#else
KS_FFMPEG(avformat, av_stream_get_side_data);
#endif
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)

#undef KS_FFMPEG

}  // namespace ks::io
