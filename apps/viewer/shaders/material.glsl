// A mesh's colour before it is lit.

in vec2 surface_coordinate;
centroid in vec4 surface_color;

uniform vec4 base_color;
uniform sampler2D base_color_texture;
uniform bool textured;
uniform float alpha_cutoff;

vec4 material_color() {
  vec4 color = base_color * surface_color;
  if (textured) color *= texture(base_color_texture, surface_coordinate);
  return color;
}
