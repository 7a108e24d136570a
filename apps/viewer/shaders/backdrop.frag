// The sky, and an endless tiled floor that takes shadows but hides nothing.

in vec3 ray;

uniform vec3 tile_color;

out vec4 result;

vec3 floor_color(vec2 tile) {
  vec2 pixel = fwidth(tile) + 1e-6;
  vec2 from_seam = abs(fract(tile + 0.5) - 0.5);
  const float seam_width = 0.008;
  vec2 seam = clamp((seam_width - from_seam) / pixel + 0.5, 0.0, 1.0) * min(2.0 * seam_width / pixel + 0.25, 1.0);
  vec2 side = sign(fract(0.5 * tile) - 0.5) * min(2.0 * from_seam / pixel, 1.0);
  float sharpness = 1.0 - smoothstep(0.1, 0.6, max(pixel.x, pixel.y));
  return tile_color * (1.0 + sharpness * (0.045 * side.x * side.y - 0.25 * max(seam.x, seam.y)));
}

void main() {
  vec3 direction = normalize(ray);
  vec3 sky = mix(horizon_color, zenith_color, 1.0 - exp(-6.0 * abs(direction.y)));

  vec3 point = eye + direction * (abs(eye.y - floor_height) / max(-direction.y, 1e-5));
  const vec3 up = vec3(0.0, 1.0, 0.0);
  vec3 light = sun_color * to_sun.y * sunlight(point, up) + ambient_light(up);
  vec3 ground = through_haze(floor_color(point.xz / tile_size) * light, point);

  result = vec4(direction.y < 0.0 && eye.y > floor_height ? ground : sky, 1.0);
}
