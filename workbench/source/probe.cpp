#include "workbench/source/probe.h"

#include <fmt/core.h>

#include <ranges>

#include "core/base/text.h"
#include "workbench/ptx/addresses.h"
#include "workbench/ptx/debug_info.h"
#include "workbench/source/scan.h"

namespace ks::workbench {
namespace {

// NVRTC has no standard library. This gives what course books take from one, and what nvcc gives unasked.
constexpr std::string_view prelude = R"(
typedef signed char int8_t; typedef short int16_t; typedef int int32_t;
typedef decltype((char*)0 - (char*)0) int64_t, intptr_t;  // long has 32 bits on Windows
typedef unsigned char uint8_t; typedef unsigned short uint16_t; typedef unsigned uint32_t;
typedef decltype(sizeof 0) uint64_t, uintptr_t; typedef unsigned uint; typedef unsigned short ushort;
// NVRTC's maths takes only floats or only doubles, where C++'s also takes whole numbers and mixtures.
template <class T> struct ks_number {};
#define KS_NUMBER(T) template <> struct ks_number<T> { typedef double type; };
KS_NUMBER(int) KS_NUMBER(unsigned) KS_NUMBER(long) KS_NUMBER(unsigned long) KS_NUMBER(long long) KS_NUMBER(unsigned long long)
KS_NUMBER(float) KS_NUMBER(double)
#define KS_OF_ONE(f) template <class A> __device__ typename ks_number<decltype(+A())>::type f(A a) { return f((double)a); }
#define KS_OF_TWO(f) template <class A, class B> __device__ typename ks_number<decltype(+A() * +B())>::type f(A a, B b) { return f((double)a, (double)b); }
KS_OF_ONE(sqrt) KS_OF_ONE(fabs) KS_OF_ONE(exp) KS_OF_ONE(log) KS_OF_ONE(log2) KS_OF_ONE(log10) KS_OF_ONE(sin) KS_OF_ONE(cos)
KS_OF_ONE(atan) KS_OF_ONE(floor) KS_OF_ONE(ceil) KS_OF_ONE(round)
KS_OF_TWO(pow) KS_OF_TWO(atan2) KS_OF_TWO(hypot) KS_OF_TWO(fmin) KS_OF_TWO(fmax) KS_OF_TWO(fmod)
namespace std {
using ::int8_t; using ::int16_t; using ::int32_t; using ::int64_t; using ::uint8_t; using ::uint16_t; using ::uint32_t;
using ::uint64_t; using ::size_t; using ::abs; using ::fabs; using ::sqrt; using ::exp; using ::log; using ::pow; using ::sin;
using ::cos; using ::atan2; using ::floor; using ::ceil; using ::round; using ::fmin; using ::fmax; using ::hypot;
using ::min; using ::max;
}
#define CHAR_BIT 8
#define UCHAR_MAX 255
#define UINT8_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define UINT16_MAX 65535
#define INT_MIN (-2147483647 - 1)
#define INT_MAX 2147483647
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT_MAX 4294967295U
#define UINT32_MAX UINT_MAX
#define FLT_MIN 1.17549435e-38F
#define FLT_MAX 3.40282347e+38F
#define FLT_EPSILON 1.19209290e-7F
#define DBL_MAX 1.7976931348623157e+308
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fffffff)
#define M_E 2.7182818284590452354
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_SQRT2 1.41421356237309504880
#define CUDART_PI_F 3.141592654f

template <class T> struct ks_kind { static constexpr int value = 0; };
template <class T> struct ks_kind<const T> : ks_kind<T> {};
template <> struct ks_kind<unsigned char> { static constexpr int value = 1; };
template <> struct ks_kind<uchar3> : ks_kind<unsigned char> {};
template <> struct ks_kind<uchar4> : ks_kind<unsigned char> {};
template <> struct ks_kind<float> { static constexpr int value = 2; };
template <> struct ks_kind<float3> : ks_kind<float> {};
template <> struct ks_kind<float4> : ks_kind<float> {};
template <class Element> struct ks_buffer {
  unsigned long long address;
  template <class T> __device__ operator T*() const {
    static_assert(ks_kind<T>::value != 2 || ks_kind<Element>::value == 2,
                  "a float pointer gets memory that holds whole numbers; add 'float' to its //@ input, output or buffer line");
    static_assert(ks_kind<T>::value != 1 || ks_kind<Element>::value != 2,
                  "a pointer to bytes gets memory that holds floats; make it a float pointer");
    return (T*)address;
  }
  template <class Count> __device__ ks_buffer operator+(Count count) const { return {address + count * (long long)sizeof(Element)}; }
  template <class Count> __device__ Element& operator[](Count count) const { return ((Element*)address)[count]; }
};
template <class T> struct ks_same { typedef T type; };
template <class... T> __device__ char* ks_bind(void (*)(T...), char* to, typename ks_same<T>::type... values) {
  ((*(long long*)to = sizeof(T), memcpy(to + 8, &values, sizeof(T)), to += 8 + (sizeof(T) + 7) / 8 * 8), ...);
  return to;
}
struct ks_cover {
  dim3 ks_block;
  __device__ dim3 operator()(long long x, long long y = 1, long long z = 1) const {
    return dim3((x + ks_block.x - 1) / ks_block.x, (y + ks_block.y - 1) / ks_block.y, (z + ks_block.z - 1) / ks_block.z);
  }
};
__device__ inline double* ks_put_sides(double* to, dim3 sides) {
  to[0] = sides.x, to[1] = sides.y, to[2] = sides.z;
  return to + 3;
}
)";

}  // namespace

std::map<std::string, std::string> standard_headers() {
  std::map<std::string, std::string> headers{{"kernelscope_prelude.h", std::string(prelude)}};
  for (const std::string_view name :
       split("stdint math stdio stdlib stddef limits float assert string", ' ')) {
    headers[fmt::format("{}.h", name)];
    headers[fmt::format("c{}", name)];
  }
  for (const char* name : {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h", "device_launch_parameters.h",
                           "math_constants.h", "vector_types.h"})
    headers[name];
  return headers;
}

std::string with_prelude(std::string_view text) {
  return fmt::format("#include <kernelscope_prelude.h>\n#line 1\n{}\n", text);
}

std::string with_shared_shapes(std::string text) {
  const std::vector<SharedDeclaration> declarations = shared_declarations_in(only_code(text));
  for (const SharedDeclaration& declaration : std::views::reverse(declarations)) {
    for (const std::string& name : declaration.names)
      text.insert(declaration.end, fmt::format(" decltype({0})* {1}{0};", name, shape_prefix));
  }
  return text;
}

std::string probe_source(const Directives& directives) {
  std::string source = fmt::format(
      "\n#line 1\nextern \"C\" __global__ void {}(double* ks_numbers, char* ks_arguments, const double* "
      "ks_sliders, int ks_width, int ks_height, int ks_channels) {{",
      probe_kernel);
  // An error in an expression is reported at the expression's own line.
  const auto add = [&](int line, const std::string& code) {
    source += fmt::format("\n#line {}\n{}", std::max(line, 1), code);
  };
  const auto put = [&](int line, std::string_view expression) {
    add(line, fmt::format("*ks_numbers++ = ({});", expression));
  };
  std::uint32_t next_array = first_buffer;
  const auto declare = [&](int line, std::string_view type, std::string_view name) {
    add(line, fmt::format("const ks_buffer<{}> {}{{{}ULL}};", type == "uchar" ? "unsigned char" : type, name,
                          address_of(next_array++)));
  };
  for (const char* name : {"width", "height", "channels"})
    add(1, fmt::format("#ifndef {0}\nconst int {0} = ks_{0};\n#endif", name));
  for (const Slider& slider : directives.sliders)
    add(slider.line,
        fmt::format("const {} {} = *ks_sliders++;", slider.is_float ? "float" : "int", slider.name));
  put(directives.output.line, directives.output_size.empty() ? "width" : directives.output_size[0]);
  put(directives.output.line, directives.output_size.empty() ? "height" : directives.output_size[1]);
  declare(directives.input.line, directives.input.is_float ? "float" : "uchar", "in");
  declare(directives.output.line, directives.output.is_float ? "float" : "uchar", "out");
  for (const BufferDirective& buffer : directives.buffers) {
    put(buffer.line, buffer.count);
    for (const std::string& value : buffer.values) put(buffer.line, value);
    declare(buffer.line, buffer.type, buffer.name);
  }
  for (const LaunchDirective& launch : directives.launches) {
    add(launch.line, fmt::format("{{ const ks_cover cover{{dim3({})}}; ks_numbers = "
                                 "ks_put_sides(ks_put_sides(ks_numbers, cover.ks_block), dim3({}));",
                                 launch.block, launch.grid));
    put(launch.line, launch.shared_bytes);
    add(launch.line,
        fmt::format("ks_arguments = ks_bind((decltype(&{}))0, ks_arguments{}{}); }}", launch.kernel,
                    trim(launch.arguments).empty() ? "" : ", ", launch.arguments));
  }
  if (const std::optional<CompareDirective>& compare = directives.compare) {
    for (const CompareDirective::Flag& flag : compare->flags) {
      if (flag.is_expression) put(compare->line, flag.value);
    }
    put(compare->line, compare->within);
    put(compare->line, compare->margin);
  }
  return source + "\n}\n";
}

}  // namespace ks::workbench
