#include <gtest/gtest.h>

#include "rigs.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

constexpr int matrix_count = 6;

MeshDef random_mesh(Dice& dice, int vertex_count, int influence_count) {
  MeshDef def{.name = "body", .influence_count = influence_count, .morph_targets = {{}, {}}};
  for (int vertex = 0; vertex < vertex_count; ++vertex) {
    const Quat frame = dice.rotation();
    def.positions.push_back(dice.vector(1));
    def.normals.push_back(rotate(frame, z_axis));
    def.tangents.push_back(to_vec4(rotate(frame, x_axis), vertex % 2 == 0 ? 1 : -1));
    def.morph_targets[0].positions.push_back(dice.vector(0.1F));
    def.morph_targets[1].positions.push_back(dice.vector(0.1F));
    def.morph_targets[1].normals.push_back(dice.vector(0.1F));
    def.morph_targets[1].tangents.push_back(dice.vector(0.1F));
    float left = 1;
    for (int influence = 0; influence < influence_count; ++influence) {
      def.slots.push_back(dice.below(matrix_count));
      def.weights.push_back(influence + 1 == influence_count ? left : left * dice.between(0, 0.6F));
      left -= def.weights.back();
    }
  }
  return def;
}

Mat3x4 blended_matrix(const MeshDef& mesh, int vertex, const std::vector<Mat3x4>& matrices) {
  if (mesh.influence_count == 0) return matrices[0];
  Mat3x4 sum{{{}, {}, {}}};
  for (int at = vertex * mesh.influence_count; at < (vertex + 1) * mesh.influence_count; ++at) {
    for (int row = 0; row < 3; ++row)
      sum.rows[row] = sum.rows[row] + matrices[mesh.slots[at]].rows[row] * mesh.weights[at];
  }
  return sum;
}

TEST(Skinning, EqualsThePlainFormulasToTheBit) {
  Dice dice(20);
  std::vector<Mat3x4> matrices(matrix_count);
  for (Mat3x4& matrix : matrices) matrix = to_mat3x4(Transform{dice.vector(1), dice.rotation(), dice.vector(2)});
  const std::vector<float> morph_weights = {0.25F, -0.5F};

  for (const auto& [vertex_count, influence_count] : {std::pair{1, 1}, {16, 4}, {37, 4}, {50, 8}, {21, 3}, {19, 0}}) {
    const MeshDef def = random_mesh(dice, vertex_count, influence_count);
    const MorphTarget &first = def.morph_targets[0], &second = def.morph_targets[1];
    std::vector<Vec3> expected_positions, expected_normals;
    std::vector<Vec4> expected_tangents;
    for (int vertex = 0; vertex < vertex_count; ++vertex) {
      const Mat3x4 matrix = blended_matrix(def, vertex, matrices);
      const Mat3 linear = to_mat3(matrix);
      const Vec3 position = def.positions[vertex] + first.positions[vertex] * 0.25F + second.positions[vertex] * -0.5F;
      const Vec3 tangent = xyz(def.tangents[vertex]) + second.tangents[vertex] * -0.5F;
      expected_positions.push_back(transform_point(matrix, position));
      expected_normals.push_back(
          normalize(normal_matrix(linear) * (def.normals[vertex] + second.normals[vertex] * -0.5F)));
      expected_tangents.push_back(to_vec4(normalize(linear * tangent),
                                          determinant(linear) < 0 ? -def.tangents[vertex].w : def.tangents[vertex].w));
    }
    for_each_vector_target([&] {
      std::vector<Vec3> positions(def.positions.size()), normals(def.positions.size());
      std::vector<Vec4> tangents(def.positions.size());
      must(skin_mesh(*must(Mesh::create(def)), matrices, morph_weights, {positions, normals, tangents}));
      EXPECT_EQ(positions, expected_positions);
      EXPECT_EQ(normals, expected_normals);
      EXPECT_EQ(tangents, expected_tangents);
    });
  }
}

TEST(Skinning, ARigidMeshWithNoMatrixStaysWhereItIs) {
  Dice dice(21);
  const MeshDef def = random_mesh(dice, 5, 0);
  std::vector<Vec3> positions(5);
  must(skin_mesh(*must(Mesh::create(def)), {}, {}, {.positions = positions}));
  EXPECT_EQ(positions, def.positions);
}

TEST(Skinning, WrongSizesAreRefused) {
  Dice dice(22);
  const auto mesh = must(Mesh::create(random_mesh(dice, 30, 4)));
  const std::vector<Mat3x4> matrices(matrix_count);
  const std::vector<float> one_weight(1);
  std::vector<Vec3> positions(29);
  EXPECT_TRUE(fails_with(skin_mesh(*mesh, {matrices.data(), 2}, {}, {}), ErrorCode::mismatch, "2 skin matrices"));
  EXPECT_TRUE(fails_with(skin_mesh(*mesh, matrices, one_weight, {}), ErrorCode::mismatch, "1 morph weights"));
  EXPECT_TRUE(fails_with(skin_mesh(*mesh, matrices, {}, {positions}), ErrorCode::mismatch, "29 positions"));
}

TEST(Mesh, BadDefinitionsAreRefusedWithTheCause) {
  const auto refused = [](void (*spoil)(MeshDef&), const std::string& words) {
    Dice dice(23);
    MeshDef def = random_mesh(dice, 3, 2);
    spoil(def);
    return fails_with(Mesh::create(def), ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(refused([](MeshDef& def) { def.indices = {0, 1, 3}; }, "mesh \"body\": a triangle uses vertex 3 of 3"));
  EXPECT_TRUE(refused([](MeshDef& def) { def.indices = {0, 1}; }, "not whole triangles"));
  EXPECT_TRUE(refused([](MeshDef& def) { def.normals.pop_back(); }, "3 vertices but 2 normals"));
  EXPECT_TRUE(refused([](MeshDef& def) { def.positions[1].y = std::nanf(""); }, "not finite"));
  EXPECT_TRUE(refused([](MeshDef& def) { def.weights[2] += 1; }, "weights of vertex 1"));
  EXPECT_TRUE(refused([](MeshDef& def) { def.influence_count = 9; }, "the limit is 8"));
}

}  // namespace
}  // namespace sinew::test
