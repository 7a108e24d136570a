// Plays a clip from one file on the model of another, with no scene and no physics.
// Usage: animated_character assets/mannequin.glb assets/mannequin.ani.glb
#include <cstdio>

#include "sinew/anim/clip_player.hpp"
#include "sinew/anim/skin.hpp"
#include "sinew/import/import.hpp"

namespace {

// A renderer would upload the matrices here.
void draw(std::span<const sinew::Mat3x4> matrices) {
  if (matrices.empty()) return;
  const sinew::Vec3 last = translation_of(matrices.back());
  std::printf("%zu matrices; the last one moves by %.3f %.3f %.3f\n", matrices.size(), last.x, last.y, last.z);
}

sinew::Result<void> walk_for_a_second(const sinew::Prefab& model, const sinew::Prefab& motions) {
  auto clips = sinew::ClipSet::create(model.skeleton, motions.clips);
  if (!clips) return clips.error();
  auto skin = sinew::Skin::create({.skeleton = model.skeleton, .bindings = model.bindings});
  if (!skin) return skin.error();

  const auto player = std::make_shared<sinew::ClipPlayer>(*clips);
  sinew::Result<void> status = skin->attach(player);
  if (status) status = player->play("walk");
  for (int frame = 0; status && frame < 60; ++frame) {
    status = skin->update(1.0F / 60);
    draw(skin->matrices());
  }
  return status;
}

sinew::Result<void> run(const char* model_path, const char* motions_path) {
  const auto model = sinew::open_prefab(model_path);
  if (!model) return model.error();
  const auto motions = sinew::open_prefab(motions_path);
  if (!motions) return motions.error();
  return walk_for_a_second(model->prefab, motions->prefab);
}

}  // namespace

int main(int argument_count, char** arguments) {  // NOLINT(bugprone-exception-escape): results are tested before use.
  if (argument_count != 3) {
    std::fputs("usage: animated_character MODEL CLIPS\n", stderr);
    return 2;
  }
  const sinew::Result<void> status = run(arguments[1], arguments[2]);
  if (!status) std::fprintf(stderr, "%s\n", status.error().message.c_str());
  return status ? 0 : 1;
}
