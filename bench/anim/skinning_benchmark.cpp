#include "anim/skinning_benchmark.hpp"

#include <nlohmann/json.hpp>

#include "anim/skinner.hpp"
#include "sinew/anim/kernels.hpp"
#include "sinew/core/vector_target.hpp"
#include "sinew/import/import.hpp"
#include "timing.hpp"
#include "value_or_throw.hpp"

namespace sinew::bench {
namespace {

using Skinners = std::vector<std::unique_ptr<MeshSkinner>>;

class SinewSkinner final : public MeshSkinner {
 public:
  SinewSkinner(std::shared_ptr<const Mesh> mesh, std::vector<Mat3x4> matrices)
      : mesh_(std::move(mesh)),
        matrices_(std::move(matrices)),
        positions_(mesh_->def().positions),
        normals_(mesh_->def().normals) {}

  void skin() override { value_or_throw(skin_mesh(*mesh_, matrices_, {}, {positions_, normals_})); }
  std::vector<Vec3> positions() const override { return positions_; }

 private:
  std::shared_ptr<const Mesh> mesh_;
  std::vector<Mat3x4> matrices_;
  std::vector<Vec3> positions_, normals_;
};

// With every joint bent a little.
std::vector<Mat3x4> posed_matrices(const SkinBinding& binding) {
  Pose pose = binding.skeleton()->rest_pose();
  for (int joint = 0; joint < pose.joint_count(); ++joint) {
    Transform local = pose.joint(joint);
    local.rotation = local.rotation * to_quat(AxisAngle{x_axis, 0.2F});
    pose.set_joint(joint, local);
  }
  std::vector<Mat3x4> model(pose.joint_count()), matrices(binding.slot_count());
  value_or_throw(local_to_model(*binding.skeleton(), pose, model));
  value_or_throw(skin_matrices(binding, model, matrices));
  return matrices;
}

double skinning_ns(const Skinners& skinners) {
  std::vector<double> times(9);
  for (double& time : times) {
    time = nanoseconds_for([&] {
      for (const auto& skinner : skinners) skinner->skin();
    });
  }
  return median_of(times);
}

float largest_difference(const Skinners& ours, const Skinners& peers) {
  float largest = 0;
  for (std::size_t mesh = 0; mesh < peers.size(); ++mesh) {
    const std::vector<Vec3> a = ours[mesh]->positions(), b = peers[mesh]->positions();
    for (std::size_t vertex = 0; vertex < a.size(); ++vertex) largest = max(largest, distance(a[vertex], b[vertex]));
  }
  return largest;
}

}  // namespace

std::string run_skinning_benchmark(const std::string& model_path) {
  const ImportDef without_clips{.decode_textures = false, .keep_clip = [](int, std::string_view) { return false; }};
  const Prefab prefab = value_or_throw(import_prefab(model_path, without_clips)).prefab;
  Skinners ours, peers;
  int vertices = 0;
  for (const PrefabPart& part : prefab.parts) {
    if (part.binding < 0 || part.mesh->slot_count() == 0) continue;
    const std::vector<Mat3x4> matrices = posed_matrices(*prefab.bindings[part.binding]);
    vertices += part.mesh->vertex_count();
    ours.push_back(std::make_unique<SinewSkinner>(part.mesh, matrices));
#ifdef SINEW_BENCH_HAS_OZZ
    peers.push_back(make_ozz_skinner(part.mesh->def(), matrices));
#endif
  }
  if (vertices == 0) throw std::runtime_error(model_path + ": there is no skinned mesh");

  std::vector<double> times, peer_times, ratios;
  for (int round = 0; round < 101; ++round) {
    times.push_back(skinning_ns(ours));
    peer_times.push_back(skinning_ns(peers));
    ratios.push_back(peer_times.back() / times.back());
  }
  nlohmann::ordered_json report = {
      {"vertices", vertices}, {"vector_target", vector_target()}, {"ns_per_vertex", median_of(times) / vertices}};
  if (!peers.empty()) {
    report["ozz_ns_per_vertex"] = median_of(peer_times) / vertices;
    report["times_ozz"] = median_of(ratios);
    report["largest_difference"] = largest_difference(ours, peers);
  }
  return report.dump();
}

}  // namespace sinew::bench
