#include <functional>
#include <limits>

#include "sample_prefab.hpp"

namespace sinew::test {
namespace {

TEST(ValidatePrefab, AcceptsAFullAndAnEmptyPrefab) {
  EXPECT_TRUE(validate(arm_prefab()));
  const auto skeleton = must(Skeleton::create({}));
  EXPECT_TRUE(validate({.skeleton = skeleton, .clip_set = must(ClipSet::create(skeleton, {}))}));
}

TEST(ValidatePrefab, NamesEachBrokenPromise) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const Prefab other = arm_prefab(2);
  const std::pair<std::function<void(Prefab&)>, const char*> faults[] = {
      {[](Prefab& p) { p.skeleton = nullptr; }, "no skeleton"},
      {[](Prefab& p) { p.clip_set = nullptr; }, "no clip set"},
      {[&](Prefab& p) { p.clip_set = other.clip_set; }, "clip set is on another skeleton"},
      {[](Prefab& p) { p.clips.pop_back(); }, "its clip set has 2"},
      {[](Prefab& p) { p.clips[1] = nullptr; }, "clip 1 is not"},
      {[](Prefab& p) { p.bindings[0] = nullptr; }, "binding 0"},
      {[&](Prefab& p) { p.bindings = other.bindings; }, "binding 0"},
      {[](Prefab& p) { p.materials[2].base_color.y = nan; }, "\"steel\" has a colour"},
      {[](Prefab& p) { p.materials[2].alpha_mode = static_cast<AlphaMode>(3); }, "unknown alpha"},
      {[](Prefab& p) {
         p.materials[2].base_color_texture = std::make_shared<Texture>(Texture{1, 1, {0}});
       },
       "1 bytes"},
      {[](Prefab& p) { p.nodes[2].parent = 2; }, "not an earlier node"},
      {[](Prefab& p) { p.nodes[2].local.scale.x = nan; }, "not finite"},
      {[](Prefab& p) { p.nodes[2].local.rotation.w = 2; }, "unit length"},
      {[](Prefab& p) { p.nodes[2].joint = 2; }, "the skeleton has 2"},
      {[](Prefab& p) { p.nodes[1].parent = -1; }, "not that joint's parent"},
      {[](Prefab& p) { p.nodes[2].joint = 0; }, "not that joint's parent"},
      {[](Prefab& p) { p.parts[1].mesh = nullptr; }, "part 1: it has no mesh"},
      {[](Prefab& p) { p.parts[1].node = 3; }, "no node 3"},
      {[](Prefab& p) { p.parts[1].material = -1; }, "no material -1"},
      {[](Prefab& p) { p.parts[0].binding = 1; }, "no binding 1"},
      {[](Prefab& p) { p.parts[0].binding = -1; }, "skinned, but it has no binding"},
      {[](Prefab& p) {
         p.bindings[0] = must(SkinBinding::create({p.skeleton, {0}}));
       },
       "uses 2 slots"},
      {[](Prefab& p) { p.parts[0].first_morph = 1; }, "cannot start at morph 1"},
      {[](Prefab& p) { p.parts[1].first_morph = 0; }, "its 0 morph targets"},
  };
  const Prefab good = arm_prefab();
  for (const auto& [spoil, words] : faults) {
    Prefab prefab = good;
    spoil(prefab);
    EXPECT_TRUE(fails_with(validate(prefab), ErrorCode::invalid_argument, words)) << words;
  }
}

}  // namespace
}  // namespace sinew::test
