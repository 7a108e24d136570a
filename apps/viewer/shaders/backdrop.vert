// One triangle that covers the picture, behind everything.

uniform mat3 screen_to_ray;

out vec3 ray;

void main() {
  vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  ray = screen_to_ray * vec3(corner, 1.0);
  gl_Position = vec4(corner, 1.0, 1.0);
}
