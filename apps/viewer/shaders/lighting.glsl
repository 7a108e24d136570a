// The sun, the sky and the haze. All colours are linear.

uniform vec3 eye;
uniform vec3 to_sun;
uniform float floor_height;
uniform float tile_size;
uniform float haze_distance;
uniform sampler2DShadow shadow_map;
uniform mat4 shadow_view_projection;
uniform float shadow_texel;  // In the world's units.

const vec3 sun_color = vec3(1.12, 0.98, 0.80);
const vec3 sky_light = vec3(0.33, 0.42, 0.58);
const vec3 floor_light = vec3(0.27, 0.24, 0.22);
const vec3 horizon_color = vec3(0.66, 0.75, 0.86);
const vec3 zenith_color = vec3(0.13, 0.33, 0.76);

// Percentage-closer filtering (Reeves, Salesin and Cook, 1987) over a sunflower spiral (Vogel, 1979).
float sunlight(vec3 point, vec3 normal) {
  const int taps = 12;
  const float blur = 2.2;  // Texels.
  point += normal * shadow_texel * (blur + 1.0);  // Clear of its own surface, which would shade it in stripes.
  vec3 clip = (shadow_view_projection * vec4(point, 1.0)).xyz;
  vec3 center = vec3(clip.xy, min(clip.z, 1.0)) * 0.5 + 0.5 - vec3(0.0, 0.0, 1e-4);
  float reach = blur / float(textureSize(shadow_map, 0).x);

  float lit = 0.0;
  for (int tap = 0; tap < taps; ++tap) {
    float angle = 2.39996 * float(tap);
    vec2 offset = vec2(cos(angle), sin(angle)) * sqrt((float(tap) + 0.5) / float(taps));
    lit += texture(shadow_map, center + vec3(offset * reach, 0.0));
  }
  return mix(lit / float(taps), 1.0, smoothstep(0.9, 0.98, max(abs(clip.x), abs(clip.y))));
}

vec3 ambient_light(vec3 normal) { return mix(floor_light, sky_light, 0.5 + 0.5 * normal.y); }

// Rolls highlights off towards white, and leaves the rest of the range alone.
vec3 compress_highlights(vec3 color) {
  const float knee = 0.7;
  vec3 excess = max(color - knee, 0.0);
  return min(color, knee) + (1.0 - knee) * excess / (excess + 1.0 - knee);
}

vec3 through_haze(vec3 color, vec3 point) {
  float depth = length((point - eye) / haze_distance);
  return mix(horizon_color, compress_highlights(color), exp(-depth * depth));
}
