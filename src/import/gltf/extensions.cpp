#include "import/gltf/extensions.hpp"

#include <algorithm>

namespace sinew::gltf {
namespace {

bool is_supported(std::string_view name) {
  constexpr std::string_view supported[] = {"EXT_meshopt_compression", "EXT_texture_webp",
                                            "KHR_animation_pointer",   "KHR_draco_mesh_compression",
                                            "KHR_mesh_quantization",   "KHR_texture_transform"};
  return std::ranges::find(supported, name) != std::end(supported);
}

// An extension is named VENDOR_scope_feature, so the scope tells even for those that are yet to be written.
bool only_changes_looks(std::string_view name) {
  constexpr std::string_view scopes[] = {"material",  "texture", "image",   "light",
                                         "technique", "blend",   "packing", "xmp"};
  const std::string_view rest = name.substr(name.find('_') + 1);
  const std::string_view scope = rest.substr(0, rest.find('_'));
  return std::ranges::any_of(scopes, [&](std::string_view known) {
    return scope == known || (scope.ends_with('s') && scope.substr(0, scope.size() - 1) == known);
  });
}

}  // namespace

Result<void> check_extensions(const std::vector<std::string>& required, const std::vector<std::string>& used,
                              Warnings& warnings) {
  for (const std::string& name : required) {
    if (is_supported(name)) continue;
    if (!only_changes_looks(name)) {
      return make_error(ErrorCode::unsupported, "it requires the extension ", name,
                        ", which Sinew does not read and which may change its geometry. Export it without.");
    }
    warnings.add("the required extension ", name, " only changes looks, so the import goes on without it");
  }
  if (std::ranges::find(used, "EXT_mesh_gpu_instancing") != used.end()) {
    warnings.add("EXT_mesh_gpu_instancing is ignored, so each instanced mesh appears once");
  }
  return {};
}

}  // namespace sinew::gltf
