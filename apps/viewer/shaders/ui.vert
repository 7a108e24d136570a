// Dear ImGui's triangles, whose corners are in pixels from the top left.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 atlas_position;
layout(location = 2) in vec4 color;

uniform vec4 pixels_to_clip;  // A scale and an offset.

out vec2 uv;
out vec4 tint;

void main() {
  uv = atlas_position;
  tint = color;
  gl_Position = vec4(position * pixels_to_clip.xy + pixels_to_clip.zw, 0.0, 1.0);
}
