#version 330 core
// Pixels or labels. Enlarged, a pixel is a sharp square; reduced, several are averaged.

uniform usampler2D values;
uniform ivec2 size;  // the picture's; if the texture's differs, the rows are folded into it
uniform sampler2D scale_colours;  // a row for each colour map
uniform vec2 corner;  // the picture's top left, in window coordinates (y up)
uniform float zoom;
uniform float stretch;  // of the height
uniform int colour_map;
uniform float gain;  // of grey levels
uniform float brightness;
uniform int kind;
uniform uint last_ordered;
uniform int label_shift;
uniform vec3 other_colour;
uniform bool has_lit_label;
uniform uint lit_label;

const int grey = 0;
const int rgb = 1;

out vec4 colour;

vec3 colour_at(vec2 position) {
  ivec2 texel = clamp(ivec2(floor(position)), ivec2(0), size - 1);
  int fold = textureSize(values, 0).x;
  if (fold != size.x) texel = ivec2((texel.y * size.x + texel.x) % fold, (texel.y * size.x + texel.x) / fold);
  uvec3 value = texelFetch(values, texel, 0).rgb;
  if (kind == grey && colour_map == 0) return vec3(value.r) / 255.0;
  if (kind == grey) return texelFetch(scale_colours, ivec2(min(float(value.r) * gain, 255.0), colour_map), 0).rgb;
  if (kind == rgb) return vec3(value) / 255.0;
  if (has_lit_label && value.r == lit_label) return vec3(1.0 / brightness);
  if (value.r > last_ordered) return other_colour;
  uint index = (value.r >> label_shift) * 255u / (last_ordered >> label_shift);
  return texelFetch(scale_colours, ivec2(index, colour_map), 0).rgb;
}

// Four places in a screen pixel, on a turned grid.
vec3 sum_of_four(vec2 position, vec2 arm) {
  vec2 other = vec2(-arm.y, arm.x);
  return colour_at(position + arm) + colour_at(position - arm) + colour_at(position + other) + colour_at(position - other);
}

void main() {
  vec2 position = vec2(gl_FragCoord.x - corner.x, (corner.y - gl_FragCoord.y) / stretch) / zoom;
  vec3 mean;
  // Between 1 and 2, single pixels would be drawn with visibly uneven widths.
  if (zoom == 1.0 || zoom >= 2.0 || stretch != 1.0) {
    mean = colour_at(position);
  } else if (zoom > 0.4) {
    mean = sum_of_four(position, vec2(0.375, 0.125) / zoom) / 4.0;
  } else {
    mean = (sum_of_four(position, vec2(0.4375, 0.3125) / zoom) + sum_of_four(position, vec2(0.1875, -0.0625) / zoom)) / 8.0;
  }
  colour = vec4(mean * brightness, 1.0);
}
