#include "lua/session.hpp"

#include <cstdlib>

#include "core/errors.hpp"

#ifdef SINEW_LUA_COMPILES_SOURCES
#include "sinew/import/compile.hpp"
#endif

namespace sinew::lua {
namespace {

#ifdef SINEW_LUA_COMPILES_SOURCES
std::filesystem::path default_cache() {
  constexpr std::pair<const char*, const char*> places[] = {
      {"SINEW_CACHE", ""}, {"XDG_CACHE_HOME", "sinew"}, {"LOCALAPPDATA", "sinew"}, {"HOME", ".cache/sinew"}};
  for (const auto& [variable, below] : places) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder != '\0') return std::filesystem::path(folder) / below;
  }
  return ".sinew-cache";
}

Result<std::unique_ptr<FileSystem>> open_files(std::string_view cache, JobSystem* jobs) {
  SINEW_ASSIGN(const std::filesystem::path folder, cache.empty() ? default_cache() : to_path(cache));
  return std::make_unique<SourceFileSystem>(folder, ImportDef{.jobs = jobs});
}
#else
Result<std::unique_ptr<FileSystem>> open_files(std::string_view /*cache*/, JobSystem* /*jobs*/) {
  return std::make_unique<DiskFileSystem>();
}
#endif

}  // namespace

Result<std::shared_ptr<Session>> Session::create(SceneDef def, int thread_count, std::string_view cache) {
  if (thread_count < 0 || thread_count > ThreadPool::max_thread_count) {
    return make_error(ErrorCode::invalid_argument, "threads must be from 0 to ", ThreadPool::max_thread_count);
  }
  auto session = std::make_shared<Session>();
  if (thread_count != 1) session->jobs = std::make_unique<ThreadPool>(thread_count);
  SINEW_ASSIGN(session->files, open_files(cache, session->jobs.get()));
  def.world.jobs = session->jobs.get();
  def.library.files = session->files.get();
  SINEW_ASSIGN(session->scene, Scene::create(def));
  return session;
}

void Session::close() {
  scene.reset();
  files.reset();
  jobs.reset();
}

Result<void> Session::check_between_steps() const {
  if (is_stepping) return Error{ErrorCode::invalid_argument, "this cannot be done from inside the world's step"};
  return {};
}

Result<std::shared_ptr<const Prefab>> Session::load_prefab(std::string_view path) {
  SINEW_ASSIGN(const std::filesystem::path file, to_path(path));
  return scene->library().prefab(file);
}

Result<std::filesystem::path> to_path(std::string_view text) {
  if (text.empty()) return Error{ErrorCode::invalid_argument, "a file's path is missing"};
  if (text.find('\0') != std::string_view::npos) return Error{ErrorCode::invalid_argument, "a path has a zero byte"};
  return std::filesystem::path(text);
}

}  // namespace sinew::lua
