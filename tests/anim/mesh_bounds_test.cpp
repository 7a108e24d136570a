#include "sinew/anim/mesh_bounds.hpp"

#include <limits>

#include "rigs.hpp"

namespace sinew::test {
namespace {

std::shared_ptr<const Mesh> scattered_mesh(Dice& dice, int influence_count, float weight_sum) {
  MeshDef def{.influence_count = influence_count, .morph_targets = {{}, {}, {}}};
  for (int vertex = 1 + dice.below(20); vertex > 0; --vertex) {
    def.positions.push_back(dice.vector(1) + x_axis * 30);
    def.morph_targets[0].positions.push_back(dice.vector(1));
    def.morph_targets[2].positions.push_back(vertex % 4 == 0 ? z_axis * 3 : Vec3{});
    float left = weight_sum;
    for (int influence = influence_count; influence > 0; --influence) {
      def.slots.push_back(static_cast<std::uint16_t>(dice.below(12)));
      def.weights.push_back(influence == 1 ? left : left * dice.below(3) / 2);
      left -= def.weights.back();
    }
  }
  return must(Mesh::create(def));
}

TEST(MeshBounds, HoldEverySkinnedAndMorphedVertex) {
  Dice dice(1);
  for (int round = 0; round < 1000; ++round) {
    const auto mesh = scattered_mesh(dice, round % 9, round % 2 == 0 ? 1 : dice.between(0.9992F, 1.0008F));
    const auto random_matrix = [&] { return to_mat3x4(Transform{dice.vector(100), dice.rotation(), dice.vector(3)}); };
    std::vector<Mat3x4> matrices(mesh->slot_count(), random_matrix());
    if (round % 4 < 2) std::generate(matrices.begin(), matrices.end(), random_matrix);
    std::vector<float> weights(round % 5 == 0 ? 0 : 3);
    for (float& weight : weights) weight = dice.between(-2, 2);
    const Mat3x4 world = round % 7 < 3 ? random_matrix() : Mat3x4{};

    std::vector<Vec3> positions(mesh->vertex_count());
    must(skin_mesh(*mesh, matrices, weights, {positions}));
    const PosedBox box = must(MeshBounds(*mesh).around(matrices, weights, world));
    for (const Vec3 position : positions) {
      const Vec3 shown = transform_point(world, position);
      ASSERT_EQ(min(max(shown, box.lower), box.upper), shown) << round;
    }
  }
}

TEST(MeshBounds, AreTightAndIgnoreSlotsWithNoWeight) {
  const MeshBounds bounds(*must(Mesh::create({.positions = {{}, {1, 1, 1}},
                                              .influence_count = 2,
                                              .slots = {0, 2, 1, 2},
                                              .weights = {1, 0, 1, 0},
                                              .morph_targets = {{.positions = {{}, y_axis}}}})));
  const Mat3x4 matrices[] = {{}, to_mat3x4(Mat3{}, x_axis), to_mat3x4(Mat3{}, z_axis * 99)};
  const float weights[] = {0.5F, std::numeric_limits<float>::quiet_NaN()};
  const PosedBox box = must(bounds.around(matrices, {weights, 1}));
  EXPECT_TRUE(near(box.lower, {}, 1e-4F));
  EXPECT_TRUE(near(box.upper, {2, 1.5F, 1}, 1e-4F));

  EXPECT_TRUE(fails_with(bounds.around({matrices, 2}), ErrorCode::mismatch, "needs 3 matrices"));
  EXPECT_TRUE(fails_with(bounds.around(matrices, weights), ErrorCode::mismatch, "1 morph weights"));
  EXPECT_TRUE(fails_with(bounds.around(matrices, {weights + 1, 1}), ErrorCode::invalid_argument, "not finite"));
  EXPECT_EQ(must(MeshBounds(*must(Mesh::create({}))).around({})).upper, Vec3{});
}

}  // namespace
}  // namespace sinew::test
