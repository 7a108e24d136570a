#include "gltf_file.hpp"
#include "sinew/geometry/mass.hpp"
#include "sinew/geometry/triangle_mesh.hpp"

namespace sinew::test::colliders {

/// The corner of a unit cube, whose vertex array also has a far point that no triangle uses.
int add_tetrahedron(GltfFile& file, std::vector<std::uint8_t> more_indices = {}) {
  more_indices.insert(more_indices.end(), {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3});
  return file.mesh(concatenate("'POSITION':", file.accessor(3, {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 99, 99, 99})),
                   concatenate(",'indices':", file.accessor(1, more_indices)));
}

/// Two tetrahedra under a node that doubles them. The second is mirrored.
GltfFile pair_file() {
  GltfFile file;
  const int mesh = add_tetrahedron(file);
  file.add("nodes", "'scale':[2,2,2],'children':[1,2]");
  file.add("nodes", "'translation':[1,0,0],'mesh':", mesh);
  file.add("nodes", "'translation':[-1,0,0],'scale':[-1,1,1],'mesh':", mesh);
  return file;
}

Result<ImportedPrefab> import_as(const GltfFile& file, ColliderKind kind, const std::string& name = "model.glb") {
  return import_bytes(file.glb(), name, {.collider = kind});
}

TEST(Colliders, AreMadeOnlyOnRequestAndNeverForAnimation) {
  EXPECT_TRUE(must(import_as(pair_file(), ColliderKind::none)).prefab.colliders.empty());
  EXPECT_TRUE(must(import_as(leg_file(), ColliderKind::hull, "leg.ani.glb")).prefab.colliders.empty());
}

TEST(Colliders, AreInTheModelsSpace) {
  const std::vector<Shape> whole = must(import_as(pair_file(), ColliderKind::hull)).prefab.colliders;
  ASSERT_EQ(whole.size(), 1U);
  EXPECT_EQ(whole[0].hull()->bounds(), (Aabb{{-4, 0, 0}, {4, 2, 2}}));

  const std::vector<Shape> apart = must(import_as(pair_file(), ColliderKind::hulls)).prefab.colliders;
  ASSERT_EQ(apart.size(), 2U);
  EXPECT_EQ(apart[0].hull()->bounds(), (Aabb{{2, 0, 0}, {4, 2, 2}}));
  EXPECT_EQ(apart[1].hull()->bounds(), (Aabb{{-4, 0, 0}, {-2, 2, 2}}));
}

TEST(Colliders, FaceOutwardsUnderAMirror) {
  const Shape mesh = must(import_as(pair_file(), ColliderKind::mesh)).prefab.colliders.at(0);
  EXPECT_EQ(mesh.mesh()->vertices().size(), 8U);
  EXPECT_NEAR(must(mass_properties(mesh, 1)).mass, 2 * 8.0F / 6, 1e-5F);
}

TEST(Colliders, FollowTheSkinAndMorphsAtRest) {
  GltfFile file;
  const std::string triangle = file.triangle() + file.influences(0);
  const std::string target =
      concatenate(",'targets':[{'POSITION':", file.accessor(3, {0, 0, 0, 2, 0, 0, 0, 0, 0}), "}]");
  file.add("nodes", "'translation':[0,0,5]");
  file.add("nodes", "'translation':[9,9,9],'skin':0,'mesh':", file.mesh(triangle, target, ",'weights':[0.5]"));
  file.add("skins", "'joints':[0]");
  EXPECT_EQ(bounds_of(must(import_as(file, ColliderKind::mesh)).prefab.colliders.at(0)), (Aabb{{0, 0, 5}, {2, 1, 5}}));
}

TEST(Colliders, CountTrianglesWithNoArea) {
  GltfFile file;
  file.add("nodes", "'mesh':", add_tetrahedron(file, {1, 1, 2}));
  EXPECT_TRUE(Imported(must(import_as(file, ColliderKind::mesh))).warns("leaves out 1 of 5 triangles"));
}

TEST(Colliders, TakeLoosePointsForAHullButNotForAMesh) {
  GltfFile file;
  const int points = file.accessor(3, {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1});
  file.add("nodes", "'mesh':", file.mesh(concatenate("'POSITION':", points), ",'mode':0"));
  EXPECT_EQ(must(import_as(file, ColliderKind::hull)).prefab.colliders.at(0).hull()->face_count(), 4);
  EXPECT_TRUE(fails_with(import_as(file, ColliderKind::mesh), ErrorCode::malformed, "empty"));
}

TEST(Colliders, AreRefusedWithTheReason) {
  EXPECT_TRUE(fails_with(import_as(leg_file(), ColliderKind::hull), ErrorCode::malformed, "no volume"));
  EXPECT_TRUE(fails_with(import_as(leg_file(), ColliderKind::hulls), ErrorCode::malformed, "nodes[2] \"leg\""));
  GltfFile bare;
  bare.add("nodes", "'name':'nothing'");
  EXPECT_TRUE(fails_with(import_as(bare, ColliderKind::mesh), ErrorCode::malformed, "no mesh"));
  EXPECT_TRUE(fails_with(import_as(bare, static_cast<ColliderKind>(9)), ErrorCode::invalid_argument, "kind 9"));
  EXPECT_TRUE(
      fails_with(import_bytes(bare.glb(), "a.glb", {.hull = {3}}), ErrorCode::invalid_argument, "max_vertices"));
}

TEST(Colliders, LoadAsTheyWereImported) {
  const TemporaryFolder folder;
  const auto source = folder.write("pair.glb", pair_file().glb());
  const Prefab imported = must(compile(source, folder.path() / "out", {.collider = ColliderKind::hull})).prefab;
  const Prefab loaded = must(load_prefab(folder.path() / "out/pair.glb"));
  EXPECT_TRUE(std::ranges::equal(loaded.colliders.at(0).hull()->vertices(), imported.colliders[0].hull()->vertices()));
}

}  // namespace sinew::test::colliders
