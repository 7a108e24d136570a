#pragma once

#include <deque>
#include <map>
#include <tuple>

#include "sinew/lua/frame.hpp"
#include "sinew/scene/scene.hpp"
#include "viewer/overlay.hpp"
#include "viewer/renderer.hpp"

namespace sinew {

/// A copy of one frame, which can be drawn whatever becomes of its scene.
class Still {
 public:
  /// Replaces it.
  void take(Scene& scene, const LuaFrame& frame);

  const LuaFrame& frame() const { return frame_; }
  const Overlay& outlines() const { return outlines_; }
  /// Around the meshes, and the outlines of what can move.
  std::optional<Aabb> bounds() const;
  /// Good until the next take().
  Shot shot(const OrbitCamera& camera, PixelSize size) const;
  /// Rises when meshes or textures of earlier frames have been let go.
  int generation() const { return generation_; }

 private:
  /// A shape's kind, sizes and shared part, and whether its texture is fitted. Or a prefab's mesh, or a texture.
  using KeptKey = std::tuple<const void*, ShapeKind, std::array<float, 4>, bool>;
  struct Kept {
    std::shared_ptr<const void> resource;
    Shape shape;
    bool is_used = false;
  };

  void add_instances(Scene& scene);
  void add_figure(const Scene& scene, const LuaFigure& figure);
  const Material* material_of(const LuaFigure& figure);
  Kept& keep(const KeptKey& key);
  const Material* copy_of(const Material& material);
  std::span<const Mat3x4> copy_of(std::span<const Mat3x4> matrices);
  void drop_unused();

  LuaFrame frame_;
  Overlay outlines_;
  std::size_t moving_line_count_ = 0;
  std::vector<DrawItem> items_;
  std::vector<Vec4> colors_;  ///< One for each item.

  // What the items point to. The keys are the scene's addresses.
  std::map<const Material*, Material> materials_;
  std::map<const Mat3x4*, std::vector<Mat3x4>> matrices_;
  std::deque<std::vector<float>> morph_weights_;
  std::map<std::pair<LuaPattern, float>, Material> figure_materials_;  ///< By opacity.
  std::map<LuaPattern, std::shared_ptr<const Texture>> patterns_;
  std::map<KeptKey, Kept> kept_;
  int generation_ = 0;
};

}  // namespace sinew
