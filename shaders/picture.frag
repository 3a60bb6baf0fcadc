// Pixels or labels. Enlarged, a pixel is a sharp square; reduced, several are averaged.
//
// It is compiled once for each of PLAIN, MAPPED, CLASSES and LABELS, and takes its samples in a loop, because a
// software renderer runs both sides of every branch.

uniform usampler2D values;
uniform ivec2 size;  // the picture's; if the texture's differs, the rows are folded into it
uniform sampler2D scale_colours;  // a row for each colour map, and one for classes
uniform vec2 corner;  // the picture's top left, in window coordinates (y up)
uniform float zoom;
uniform float stretch;  // of the height
uniform bool is_grey;
uniform int colour_map;
uniform float gain;  // of grey levels
uniform float brightness;
uniform float opacity;  // of classes
uniform uint last_ordered;
uniform int label_shift;
uniform vec3 other_colour;
uniform bool has_lit_label;
uniform uint lit_label;

out vec4 colour;

vec3 colour_of(uvec3 value) {
#if defined(PLAIN)
  return vec3(is_grey ? value.rrr : value) / 255.0;
#elif defined(MAPPED) || defined(CLASSES)
  return texelFetch(scale_colours, ivec2(min(float(value.r) * gain, 255.0), colour_map), 0).rgb;
#else
  if (has_lit_label && value.r == lit_label) return vec3(1.0 / brightness);
  if (value.r > last_ordered) return other_colour;
  uint index = (value.r >> label_shift) * 255u / (last_ordered >> label_shift);
  return texelFetch(scale_colours, ivec2(index, colour_map), 0).rgb;
#endif
}

void main() {
  int fold = textureSize(values, 0).x;  // a power of two, if the rows are folded
  int fold_bits = int(log2(float(fold)) + 0.5);
  vec2 position = vec2(gl_FragCoord.x - corner.x, (corner.y - gl_FragCoord.y) / stretch) / zoom;
  // Between zooms of 1 and 2, single samples would draw the pixels with visibly uneven widths.
  int samples = zoom == 1.0 || zoom >= 2.0 || stretch != 1.0 ? 1 : zoom > 0.4 ? 4 : 8;
  // The samples lie on a turned grid, in fours, each a quarter turn from the last.
  vec2 arm = (samples == 1 ? vec2(0.0) : samples == 4 ? vec2(0.375, 0.125) : vec2(0.4375, 0.3125)) / zoom;
  vec2 inner_arm = vec2(0.1875, -0.0625) / zoom;
  vec3 sum = vec3(0.0);
  float alpha = 1.0;
  for (int i = 0; i < samples; ++i) {
    ivec2 texel = clamp(ivec2(floor(position + arm)), ivec2(0), size - 1);
    int index = texel.y * size.x + texel.x;
    if (fold != size.x) texel = ivec2(index & (fold - 1), index >> fold_bits);
    uvec3 value = texelFetch(values, texel, 0).rgb;
    sum += colour_of(value);
#if defined(CLASSES)
    alpha = value.r == 0u ? 0.0 : opacity;
#endif
    arm = i == 3 ? inner_arm : vec2(-arm.y, arm.x);
  }
  colour = vec4(sum / float(samples) * brightness, alpha);
}
