#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "sinew/scene/scene.hpp"

namespace sinew::lua {

/// An `on_ready` that has yet to run. Its function is in the world's table, under `key`.
struct PendingReady {
  InstanceId instance;
  std::int64_t key = 0;
};

/// What a script calls a world: a scene, and what that depends on. Each of its handles shares it.
struct Session {
  /// `cache` is the folder for compiled sources; if it is empty, the user's.
  static Result<std::shared_ptr<Session>> create(SceneDef def, int thread_count, std::string_view cache);

  void close();
  /// For what a step's callbacks may not do.
  Result<void> check_between_steps() const;
  Result<std::shared_ptr<const Prefab>> load_prefab(std::string_view path);

  std::unique_ptr<JobSystem> jobs;
  std::unique_ptr<FileSystem> files;
  std::optional<Scene> scene;  ///< None once it is closed.
  bool is_stepping = false;

  std::deque<PendingReady> pending;
  std::int64_t last_key = 0;
  std::int64_t last_saved_key = 0;  ///< Functions up to this one are kept after they have run, for a restore.
};

/// Refuses an empty string, and one that the system would cut short.
Result<std::filesystem::path> to_path(std::string_view text);

}  // namespace sinew::lua
