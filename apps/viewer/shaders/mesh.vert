// Morphs, skins and places one vertex of one instance. draw_list.hpp describes instance_data.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_coordinate;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 first_slots;
layout(location = 5) in vec4 second_slots;
layout(location = 6) in vec4 first_weights;
layout(location = 7) in vec4 second_weights;

uniform mat4 view_projection;
uniform samplerBuffer instance_data;
uniform samplerBuffer morph_offsets;  // For each target, for each vertex: position, normal.
uniform int first_instance;
uniform int vertex_count;
uniform int influence_count;

out vec3 world_position;
centroid out vec3 world_normal;
out vec2 surface_coordinate;
centroid out vec4 surface_color;

// Each column is a row of a Mat3x4, so points multiply from the left.
mat3x4 matrix_at(int texel) {
  return mat3x4(texelFetch(instance_data, texel), texelFetch(instance_data, texel + 1),
                texelFetch(instance_data, texel + 2));
}

mat3x4 blend_four(int matrices, vec4 slots, vec4 weights) {
  ivec4 texels = matrices + 3 * ivec4(slots);
  return matrix_at(texels.x) * weights.x + matrix_at(texels.y) * weights.y + matrix_at(texels.z) * weights.z +
         matrix_at(texels.w) * weights.w;
}

// The inverse transpose, from cofactors of a matrix scaled to near 1 so that no size of model overflows.
vec3 transform_normal(mat3x4 matrix, vec3 direction) {
  mat3 rows = mat3(matrix);
  vec3 sizes = abs(rows[0]) + abs(rows[1]) + abs(rows[2]);
  rows /= max(sizes.x + sizes.y + sizes.z, 1e-30);
  mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  vec3 result = direction * cofactors * (dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
  return result * inversesqrt(max(dot(result, result), 1e-30));
}

void main() {
  int record = 5 * (first_instance + gl_InstanceID);
  ivec4 places = ivec4(texelFetch(instance_data, record + 4));
  vec3 point = position;
  vec3 direction = normal;

  for (int texel = places.y; texel < places.z; ++texel) {
    vec4 morph = texelFetch(instance_data, texel);
    int offsets = 2 * (int(morph.x) * vertex_count + gl_VertexID);
    point += morph.y * texelFetch(morph_offsets, offsets).xyz;
    direction += morph.y * texelFetch(morph_offsets, offsets + 1).xyz;
  }

  if (influence_count > 0) {
    mat3x4 skin = blend_four(places.x, first_slots, first_weights);
    if (influence_count > 4) skin += blend_four(places.x, second_slots, second_weights);
    point = vec4(point, 1.0) * skin;
    direction = transform_normal(skin, direction);
  }

  mat3x4 world = matrix_at(record);
  world_position = vec4(point, 1.0) * world;
  world_normal = transform_normal(world, direction);
  surface_coordinate = texture_coordinate;
  surface_color = color * texelFetch(instance_data, record + 3);
  gl_Position = view_projection * vec4(world_position, 1.0);
}
