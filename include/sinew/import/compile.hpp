// Compiling many sources at once, and compiling them as a game asks for them.
#pragma once

#include <memory>
#include <span>

#include "sinew/asset/file_system.hpp"
#include "sinew/import/import.hpp"

namespace sinew {

struct CompileProgress {
  int source_count = 0;
  int sources_done = 0;
  int clips_found = 0;  ///< To be compressed, in the sources that have been read so far.
  int clips_done = 0;
  /// The index of the source that has just ended, and how; or -1 and null when only the clips' counts have changed.
  int source = -1;
  const Result<ImportedPrefab>* result = nullptr;
};

/// compile() for each source. Sources, and the clips within them, go side by side on `def.jobs`. `report` and
/// `def.keep_clip` may be called on any of its threads; `report` one call at a time, and neither may throw.
/// A source that fails does not stop the others, and the error then has a line for each, in the order given. Two whose
/// names differ only in case are refused before anything is written.
Result<void> compile_all(std::span<const std::filesystem::path> sources, const std::filesystem::path& output_folder,
                         const ImportDef& def, FunctionRef<void(const CompileProgress&)> report);

/// The disk, with each source file standing for its compiled folder: `art/hero.glb/mesh.prefab` is compiled from
/// `art/hero.glb` when it is asked for, and again once that or a file that it names has changed. Give it to a Library
/// to play, and to reload, straight from sources. Warnings are not reported.
class SourceFileSystem final : public FileSystem {
 public:
  /// Compiled files are kept under `cache_folder`, from one run to the next. Processes may share it, except on Windows.
  explicit SourceFileSystem(std::filesystem::path cache_folder, ImportDef def = {});
  ~SourceFileSystem() override;

  Result<std::vector<std::byte>> read(const std::filesystem::path& file) override;
  std::uint64_t stamp(const std::filesystem::path& file) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sinew
