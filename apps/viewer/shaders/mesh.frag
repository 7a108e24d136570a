in vec3 world_position;
centroid in vec3 world_normal;

uniform bool blended;

out vec4 result;

// glTF asks for flat shading where a mesh has no normals.
vec3 surface_normal() {
  vec3 flat_normal = normalize(cross(normalize(dFdx(world_position)), normalize(dFdy(world_position))));
  if (dot(world_normal, world_normal) < 1e-6) return flat_normal;
  return normalize(gl_FrontFacing ? world_normal : -world_normal);
}

void main() {
  vec4 color = material_color();
  vec3 normal = surface_normal();
#ifdef CUT_OUT
  if (color.a < alpha_cutoff) discard;
#endif
  vec3 to_eye = normalize(eye - world_position);

  vec3 sun = sun_color * max(dot(normal, to_sun), 0.0) * sunlight(world_position, normal);
  // The floor hides some of the sky from what is close to it.
  float openness = mix(0.62, 1.0, smoothstep(0.0, 0.9 * tile_size, abs(world_position.y - floor_height)));
  vec3 ambient = (ambient_light(normal) + 0.1 * max(dot(normal, to_eye), 0.0)) * openness;
  float gloss = 0.16 * pow(max(dot(normal, normalize(to_sun + to_eye)), 0.0), 40.0);
  float rim = 0.10 * pow(1.0 - clamp(dot(normal, to_eye), 0.0, 1.0), 4.0);

  vec3 lit = color.rgb * (sun + ambient) + sun * gloss + ambient * rim;
  result = vec4(through_haze(lit, world_position), blended ? color.a : 1.0);
}
