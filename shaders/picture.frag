#version 330 core
// Pixels or labels. Enlarged, a pixel is a sharp square; reduced, several are averaged.

uniform usampler2D values;
uniform sampler2D scale_colours;
uniform vec2 corner;  // the picture's top left, in window coordinates (y up)
uniform float zoom;
uniform float brightness;
uniform int kind;
uniform uint last_ordered;
uniform int label_shift;
uniform vec3 other_colour;

const int grey = 0;
const int rgb = 1;

out vec4 colour;

vec3 colour_at(vec2 position) {
  uvec3 value = texelFetch(values, clamp(ivec2(floor(position)), ivec2(0), textureSize(values, 0) - 1), 0).rgb;
  if (kind == grey) return vec3(value.r) / 255.0;
  if (kind == rgb) return vec3(value) / 255.0;
  if (value.r > last_ordered) return other_colour;
  uint index = (value.r >> label_shift) * 255u / (last_ordered >> label_shift);
  return texelFetch(scale_colours, ivec2(index, 0), 0).rgb;
}

void main() {
  vec2 position = vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y) / zoom;
  // Below a zoom of 2 single pixels would be drawn with visibly uneven widths.
  int taps = zoom == 1.0 || zoom >= 2.0 ? 1 : clamp(int(ceil(1.0 / zoom)), 2, 4);
  vec3 sum = vec3(0.0);
  for (int y = 0; y < taps; ++y) {
    for (int x = 0; x < taps; ++x) sum += colour_at(position + ((vec2(x, y) + 0.5) / float(taps) - 0.5) / zoom);
  }
  colour = vec4(sum * brightness / float(taps * taps), 1.0);
}
