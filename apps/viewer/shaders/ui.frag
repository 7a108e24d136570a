uniform sampler2D base_color_texture;  // The font atlas, which holds coverage alone.

in vec2 uv;
in vec4 tint;

out vec4 result;

void main() { result = vec4(tint.rgb, tint.a * texture(base_color_texture, uv).r); }
