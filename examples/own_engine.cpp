// Sinew inside an engine that has its own scheduler, allocator, archive and renderer.
// Usage: own_engine FOLDER, which holds a compiled arm.glb.
#include <atomic>
#include <cstdio>
#include <map>
#include <thread>

#include "sinew/scene/scene.hpp"

namespace {

class Scheduler final : public sinew::JobSystem {
 public:
  int thread_count() const override { return 2; }

  void run(int job_count, sinew::FunctionRef<void(int)> job) override {
    std::atomic<int> next = 0;
    const auto work = [&] {
      for (int index = next++; index < job_count; index = next++) job(index);
    };
    const std::jthread helper(work);  // A real one has its threads waiting.
    work();
  }
};

class Archive final : public sinew::FileSystem {
 public:
  explicit Archive(const std::filesystem::path& folder) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (const auto bytes = sinew::DiskFileSystem().read(entry))
        files_[entry.path().lexically_relative(folder)] = *bytes;
    }
  }

  sinew::Result<std::vector<std::byte>> read(const std::filesystem::path& file) override {
    const auto found = files_.find(file);
    if (found == files_.end()) return sinew::Error{sinew::ErrorCode::not_found, "it is not in the archive"};
    return found->second;
  }

 private:
  std::map<std::filesystem::path, std::vector<std::byte>> files_;
};

// A renderer would keep one vertex buffer for each Mesh, and upload the matrices.
void draw(const sinew::DrawItem& item) {
  std::printf("%d vertices in %s, with %zu matrices and %zu morph weights\n", item.mesh->vertex_count(),
              item.material->name.c_str(), item.skin_matrices.size(), item.morph_weights.size());
}

sinew::Result<void> play(const std::filesystem::path& folder) {
  Scheduler scheduler;
  std::pmr::synchronized_pool_resource heap;
  Archive archive(folder);
  auto scene =
      sinew::Scene::create({.world = {.jobs = &scheduler, .allocator = &heap}, .library = {.files = &archive}});
  if (!scene) return scene.error();

  const auto prefab = scene->library().prefab("arm.glb");
  if (!prefab) return prefab.error();
  const auto arm = scene->create_instance({.prefab = *prefab});
  if (!arm) return arm.error();
  if (const auto playing = arm->player->play("bend"); !playing) return playing.error();

  for (const float frame_time : {0.016F, 0.021F, 0.007F}) {
    if (const auto stepped = scene->step(frame_time); !stepped) return stepped.error();
    for (const sinew::DrawItem& item : scene->draw_items()) draw(item);
  }
  return {};
}

}  // namespace

int main(int argument_count, char** arguments) {  // NOLINT(bugprone-exception-escape): the folder is the test's own.
  if (argument_count != 2) {
    std::fputs("usage: own_engine FOLDER\n", stderr);
    return 2;
  }
  const sinew::Result<void> status = play(arguments[1]);
  if (!status) std::fprintf(stderr, "%s\n", status.error().message.c_str());
  return status ? 0 : 1;
}
