// One stroke for each bin of each cell, worked out for every pixel of the screen, as in core/paint/glyphs.h.

uniform samplerBuffer histograms;
uniform vec2 corner;  // the picture's top left, in window coordinates (y up)
uniform float zoom;
uniform int cell;
uniform int bins;
uniform int block;    // 1 for the cells' own histograms
uniform ivec2 blocks;
uniform vec2 strokes[36];
uniform vec2 half_size;  // a stroke's half length and half width
uniform float full_value;
uniform vec3 ink_colour;

out vec4 colour;

void main() {
  float pixel = 1.0 / (zoom * float(cell));
  vec2 position = vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y) * pixel;
  ivec2 own = ivec2(floor(position));
  if (any(lessThan(own, ivec2(0))) || any(greaterThanEqual(own, blocks + block - 1))) discard;

  // A cell is in several blocks. This takes the one that has it in the middle.
  ivec2 chosen = clamp(own - (block - 1) / 2, ivec2(0), blocks - 1);
  ivec2 within = own - chosen;
  int first = (((chosen.y * blocks.x + chosen.x) * block + within.y) * block + within.x) * bins;

  vec2 offset = position - vec2(own) - 0.5;
  float reach = max(half_size.y, pixel / 2.0);
  float ink = 0.0;
  for (int bin = 0; bin < bins; ++bin) {
    float along = abs(dot(offset, strokes[bin]));
    float across = abs(offset.x * strokes[bin].y - offset.y * strokes[bin].x);
    float coverage = clamp((reach - across) / pixel + 0.5, 0.0, 1.0) * clamp((half_size.x - along) / pixel + 0.5, 0.0, 1.0);
    ink = max(ink, coverage * pow(clamp(texelFetch(histograms, first + bin).r / full_value, 1e-9, 1.0), 0.7));
  }
  colour = vec4(ink_colour, ink);
}
