// The files of a compiled folder, one at a time, for engines that want no prefab; load_clip() is beside load_prefab().
// Each call blocks, validates the whole file, and is safe on many threads.
#pragma once

#include <filesystem>
#include <memory>

#include "sinew/anim/mesh.hpp"
#include "sinew/anim/skin_binding.hpp"
#include "sinew/asset/file_system.hpp"
#include "sinew/asset/material.hpp"
#include "sinew/geometry/shape.hpp"

namespace sinew {

Result<std::shared_ptr<const Skeleton>> load_skeleton(const std::filesystem::path& path, FileSystem* files = nullptr);
/// Loads the skeleton beside it too.
Result<std::shared_ptr<const SkinBinding>> load_binding(const std::filesystem::path& path, FileSystem* files = nullptr);
Result<std::shared_ptr<const Mesh>> load_mesh(const std::filesystem::path& path, FileSystem* files = nullptr);
Result<std::shared_ptr<const Texture>> load_texture(const std::filesystem::path& path, FileSystem* files = nullptr);
/// A hull or a triangle mesh.
Result<Shape> load_collider(const std::filesystem::path& path, FileSystem* files = nullptr);

}  // namespace sinew
