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

// The terms are added in the order of their slots, and a slot that a vertex names twice is one term.
Mat3x4 blended_matrix(const MeshDef& mesh, int vertex, const std::vector<Mat3x4>& matrices) {
  if (mesh.influence_count == 0) return matrices[0];
  std::vector<float> weights(matrices.size());
  for (int at = vertex * mesh.influence_count; at < (vertex + 1) * mesh.influence_count; ++at) {
    weights[mesh.slots[at]] += mesh.weights[at];
  }
  Mat3x4 sum{{{}, {}, {}}};
  for (std::size_t slot = 0; slot < matrices.size(); ++slot) {
    for (int row = 0; row < 3; ++row) sum.rows[row] = sum.rows[row] + matrices[slot].rows[row] * weights[slot];
  }
  return sum;
}

struct SkinnedArrays {
  std::vector<Vec3> positions, normals;
  std::vector<Vec4> tangents;
};

SkinnedArrays skin_plainly(const MeshDef& def, const std::vector<Mat3x4>& matrices, std::span<const float> morphs) {
  const MorphTarget &first = def.morph_targets[0], &second = def.morph_targets[1];
  SkinnedArrays skinned;
  for (int vertex = 0; vertex < std::ssize(def.positions); ++vertex) {
    const Mat3x4 matrix = blended_matrix(def, vertex, matrices);
    const Mat3 linear = to_mat3(matrix);
    const Vec3 position =
        def.positions[vertex] + first.positions[vertex] * morphs[0] + second.positions[vertex] * morphs[1];
    const Vec3 normal = def.normals[vertex] + second.normals[vertex] * morphs[1];
    const Vec3 tangent = xyz(def.tangents[vertex]) + second.tangents[vertex] * morphs[1];
    const float side = determinant(linear) < 0 ? -def.tangents[vertex].w : def.tangents[vertex].w;
    skinned.positions.push_back(transform_point(matrix, position));
    skinned.normals.push_back(normalize(normal_matrix(linear) * normal));
    skinned.tangents.push_back(to_vec4(normalize(linear * tangent), side));
  }
  return skinned;
}

// Morphed and not, with the arrays asked for together and one by one.
void expect_plain_results(Dice& dice, const MeshDef& def) {
  const auto mesh = must(Mesh::create(def));
  std::vector<Mat3x4> matrices(std::max(mesh->slot_count(), 1));
  for (Mat3x4& matrix : matrices) matrix = to_mat3x4(Transform{dice.vector(1), dice.rotation(), dice.vector(2)});
  for (const std::vector<float>& morphs : {std::vector{0.25F, -0.5F}, {0, 0}}) {
    const SkinnedArrays expected = skin_plainly(def, matrices, morphs);
    for_each_vector_target([&] {
      SkinnedArrays together{def.positions, def.normals, def.tangents}, apart = together;
      must(skin_mesh(*mesh, matrices, morphs, {together.positions, together.normals, together.tangents}));
      must(skin_mesh(*mesh, matrices, morphs, {.positions = apart.positions}));
      must(skin_mesh(*mesh, matrices, morphs, {.normals = apart.normals}));
      must(skin_mesh(*mesh, matrices, morphs, {.tangents = apart.tangents}));
      for (const SkinnedArrays* skinned : {&together, &apart}) {
        EXPECT_EQ(skinned->positions, expected.positions);
        EXPECT_EQ(skinned->normals, expected.normals);
        EXPECT_EQ(skinned->tangents, expected.tangents);
      }
    });
  }
}

TEST(Skinning, EqualsThePlainFormulasToTheBit) {
  Dice dice(20);
  for (const auto& [vertex_count, influence_count] :
       {std::pair{0, 4}, {1, 1}, {16, 4}, {37, 4}, {50, 8}, {21, 3}, {19, 0}, {256, 1}, {531, 2}, {600, 0}}) {
    expect_plain_results(dice, random_mesh(dice, vertex_count, influence_count));
  }
}

TEST(Skinning, NeighboursMayFollowOneJointAFewOrMany) {
  Dice dice(24);
  MeshDef def = random_mesh(dice, 1501, 4);
  for (int at = 0; at < std::ssize(def.slots); ++at) {
    const int patch = at / 4 / 90;
    const int reach[] = {1, 2, 60, 5};
    def.slots[at] = static_cast<std::uint16_t>(patch + dice.below(reach[patch % 4]));
    if (patch % 3 == 0) def.weights[at] = at % 4 == patch % 4 ? 1 : 0;
  }
  expect_plain_results(dice, def);
}

TEST(Skinning, AJointThatIsScaledAwayGivesNormalsOfZero) {
  Dice dice(25);
  const MeshDef def = random_mesh(dice, 20, 0);
  const Mat3x4 nothing{{{}, {}, {}}};
  for_each_vector_target([&] {
    std::vector<Vec3> normals = def.normals;
    must(skin_mesh(*must(Mesh::create(def)), {&nothing, 1}, {}, {.normals = normals}));
    EXPECT_EQ(normals, std::vector<Vec3>(20));
  });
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
