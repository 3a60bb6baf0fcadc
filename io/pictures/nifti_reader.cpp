#include <fmt/core.h>
#include <nifti2_io.h>
#undef fseek  // its macro for Windows would reach the other files of this unit

#include <algorithm>
#include <cmath>
#include <cstring>

#include "io/file/gzip.h"
#include "io/pictures/readers.h"
#include "io/pictures/samples.h"
#include "io/source/selection.h"
#include "io/source/warnings.h"

// libnifti interprets the header. The voxels are read here plane by plane, where it would load them all, and
// only from a file of the right name.
namespace ks::io {
namespace {

constexpr std::int64_t max_inflated_nifti_bytes = std::int64_t{2} << 30;
constexpr std::int64_t max_nifti_planes = 1'000'000;

using NiftiHeader = std::shared_ptr<const nifti_image>;

[[noreturn]] void refuse_nifti_header() {
  throw Error("its NIfTI header is damaged or cut short; save or copy it again");
}

// The library prints a line for any header that it cannot convert, so such a header is refused before.
template <class Stored>
NiftiHeader convert_header(std::string_view head, int version, nifti_image* (*convert)(Stored, const char*)) {
  Stored stored{};
  if (head.size() < sizeof(stored)) refuse_nifti_header();
  head.copy(reinterpret_cast<char*>(&stored), sizeof(stored));
  if (stored.magic[1] != '+')
    throw Error("this is the header of a NIfTI pair of .hdr and .img; save it as one .nii or .nii.gz");
  Stored native = stored;
  if (native.sizeof_hdr != sizeof(stored)) swap_nifti_header(&native, version);
  if (native.dim[0] < 1 || native.dim[0] > 7 || !(native.vox_offset >= 0 && native.vox_offset < (1 << 30)))
    refuse_nifti_header();
  double planes = 1;
  for (int axis = 1; axis <= native.dim[0]; ++axis) {
    if (native.dim[axis] < 1 || native.dim[axis] > std::numeric_limits<int>::max()) refuse_nifti_header();
    if (axis > 2) planes *= static_cast<double>(native.dim[axis]);
  }
  check_size({static_cast<int>(native.dim[1]), native.dim[0] > 1 ? static_cast<int>(native.dim[2]) : 1});
  if (planes > max_nifti_planes)
    throw Error(fmt::format("it is past the limit of {} planes", max_nifti_planes));
  if (nifti_is_valid_datatype(native.datatype) == 0) refuse_nifti_header();
  NiftiHeader header(convert(stored, nullptr), nifti_image_free);
  if (!header) refuse_nifti_header();
  return header;
}

NiftiHeader parse_nifti_header(std::string_view head) {
  const bool is_first = number_at(head, 0, 4, false) == 348 || number_at(head, 0, 4, true) == 348;
  return is_first ? convert_header(head, 1, nifti_convert_n1hdr2nim)
                  : convert_header(head, 2, nifti_convert_n2hdr2nim);
}

SampleType voxel_type(const nifti_image& header) {
  switch (header.datatype) {
    case DT_RGB24:
    case DT_RGBA32:
      return {};
    case DT_UINT8:
    case DT_UINT16:
    case DT_UINT32:
    case DT_UINT64:
      return {8 * header.nbyper};
    case DT_INT8:
    case DT_INT16:
    case DT_INT32:
    case DT_INT64:
      return {8 * header.nbyper, NumberKind::signed_whole};
    case DT_FLOAT32:
    case DT_FLOAT64:
      return {8 * header.nbyper, NumberKind::real};
    default:
      throw Error(fmt::format("its voxels are {}, which cannot be read; save them as integers or floats",
                              nifti_datatype_string(header.datatype)));
  }
}

// The length of an axis, of which 1 is x. Those that the file lacks have one step.
int length_of(const nifti_image& header, int axis) {
  return axis <= header.ndim ? static_cast<int>(header.dim[axis]) : 1;
}

bool is_rescaled(const nifti_image& header) {
  return header.scl_slope != 0 && (header.scl_slope != 1 || header.scl_inter != 0);
}

void calibrate_nifti(SourceInfo& info, const nifti_image& header, bool plays_time) {
  const auto scaled = [](double step, int unit, int first_unit, double first_scale) {
    // Each family's three units are a thousand times apart, and numbered as multiples of the first.
    const int place = unit / first_unit - 1;
    return place >= 0 && place < 3 ? std::abs(step) * first_scale / std::pow(1000, place) : 0;
  };
  info.millimetres_per_pixel = scaled(header.dx, header.xyz_units, NIFTI_UNITS_METER, 1000);
  if (std::isnormal(header.dy / header.dx)) info.pixel_aspect = std::abs(header.dy / header.dx);
  const double seconds = scaled(header.dt, header.time_units, NIFTI_UNITS_SEC, 1);
  if (plays_time && std::isnormal(1 / seconds)) info.frames_per_second = 1 / seconds;
}

Decoded nifti_picture(const nifti_image& header, SampleType type, const SourceInfo& info, std::string plane) {
  if (header.byteorder != nifti_short_order() && header.swapsize > 1)
    nifti_swap_Nbytes(std::ssize(plane) / header.swapsize, header.swapsize, plane.data());
  const int step = 8 * header.nbyper / type.bits;
  const Palette none;
  SampleWriter writer(info, info.size, none);
  std::vector<float> row(std::size_t{1} * info.size.width * step);
  bool opaque = true;
  for (int y = 0; y < info.size.height; ++y) {
    unpack_samples(reinterpret_cast<const std::uint8_t*>(&plane[y * plane.size() / info.size.height]), type,
                   row);
    if (info.deep && is_rescaled(header)) {
      for (float& value : row) value = static_cast<float>(value * header.scl_slope + header.scl_inter);
    }
    for (int channel = 0; channel < info.channels; ++channel)
      writer.write(std::span(row).subspan(channel), step, 0, y, channel);
    for (std::size_t alpha = 3; step == 4 && alpha < row.size(); alpha += step) opaque &= row[alpha] == 255;
  }
  return {writer.picture(), std::string(opaque ? "" : alpha_warning)};
}

}  // namespace

Pictures read_nifti(const std::shared_ptr<const InputFile>& file, const Selection& selection,
                    const std::stop_token& stop) {
  const std::string head = file->head(sizeof(nifti_2_header));
  const bool packed = is_gzip(head);
  const NiftiHeader header = parse_nifti_header(packed ? inflate_gzip(*file, sizeof(nifti_2_header)) : head);
  const SampleType type = voxel_type(*header);
  const bool is_colour = header->datatype == DT_RGB24 || header->datatype == DT_RGBA32;
  const int slices = length_of(*header, 3);
  const int times = length_of(*header, 4);
  // A volume plays through its slices. Over time, each slice is a series.
  SourceInfo info{.size = {length_of(*header, 1), length_of(*header, 2)},
                  .channels = is_colour ? 3 : 1,
                  .frames = times > 1 ? times : slices,
                  .format = "NIfTI",
                  .deep = !is_colour && (header->datatype != DT_UINT8 || is_rescaled(*header))};
  for (int slice = 0; times > 1 && slice < slices; ++slice)
    info.series_names.push_back(slice_name(slice, slices));
  info.channel_names.resize(std::size_t{1} * length_of(*header, 5) * length_of(*header, 6) *
                            length_of(*header, 7));
  calibrate_nifti(info, *header, times > 1);

  const std::int64_t plane = std::int64_t{info.size.width} * info.size.height * header->nbyper;
  const std::int64_t stride = times > 1 ? plane * slices : plane;
  const std::int64_t first =
      header->iname_offset + plane * chosen_index(selection.series, info.series_names.size(), "series") +
      plane * slices * times * chosen_index(selection.channel, info.channel_names.size(), "channel");
  const std::int64_t end = first + stride * (info.frames - 1) + plane;
  if (packed && end > max_inflated_nifti_bytes)
    throw Error(fmt::format("it unpacks to more than the limit of {} GB; unpack it to a .nii first",
                            max_inflated_nifti_bytes >> 30));
  // gzip cannot seek, so its content stays in memory.
  const auto inflated = std::make_shared<const std::string>(
      packed ? inflate_gzip(*file, end, max_inflated_nifti_bytes, stop) : "");
  const std::int64_t held = packed ? std::ssize(*inflated) : file->size();
  if (held < first + plane)
    throw Error("the NIfTI file is cut short before the end of its first frame; copy it again");
  if (held < end) {
    const int promised = std::exchange(info.frames, static_cast<int>((held - first - plane) / stride) + 1);
    info.warnings.push_back(
        fmt::format("the clip is cut short; it ends after {} of {} frames", info.frames, promised));
  }
  return {info, [=](int frame, const std::stop_token& /*stop*/) {
            const std::int64_t start = first + frame * stride;
            return nifti_picture(*header, type, info,
                                 packed ? inflated->substr(start, plane) : file->bytes(start, plane));
          }};
}

}  // namespace ks::io
