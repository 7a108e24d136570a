#include <map>

#include "asset/files.hpp"
#include "core/errors.hpp"
#include "import/nested_jobs.hpp"
#include "sinew/import/compile.hpp"

namespace sinew {
namespace {

using std::filesystem::path;

// Names that differ only in case would meet on macOS and Windows.
Result<void> check_names_differ(std::span<const path> sources, const path& output_folder) {
  std::map<std::string, const path*> sources_by_name;
  for (const path& source : sources) {
    const auto [first, is_new] = sources_by_name.try_emplace(to_lower_case(to_utf8(source.filename())), &source);
    if (is_new || !source.has_filename()) continue;
    return make_error(ErrorCode::invalid_argument, to_utf8(*first->second), " and ", to_utf8(source),
                      " would both be compiled to ", to_utf8(output_folder / source.filename()),
                      ". Rename one, or compile them to different folders.");
  }
  return {};
}

// Counts the jobs that pass through it, which are clips, and reports them and the sources.
class ProgressCounter final : public JobSystem {
 public:
  ProgressCounter(JobSystem& jobs, int source_count, FunctionRef<void(const CompileProgress&)> report)
      : jobs_(jobs), report_(report), progress_{.source_count = source_count} {}

  int thread_count() const override { return jobs_.thread_count(); }

  void run(int job_count, FunctionRef<void(int)> job) override {
    count(progress_.clips_found, job_count);
    jobs_.run(job_count, [&](int index) {
      job(index);
      count(progress_.clips_done, 1);
    });
  }

  void count_source(int source, const Result<ImportedPrefab>& result) {
    count(progress_.sources_done, 1, source, &result);
  }

 private:
  void count(int& counter, int more, int source = -1, const Result<ImportedPrefab>* result = nullptr) {
    const std::lock_guard lock(mutex_);
    counter += more;
    progress_.source = source;
    progress_.result = result;
    report_(progress_);
  }

  JobSystem& jobs_;
  FunctionRef<void(const CompileProgress&)> report_;
  std::mutex mutex_;
  CompileProgress progress_;
};

Result<void> join(std::span<const Result<void>> results) {
  Error failures;
  for (const Result<void>& result : results) {
    if (result) continue;
    failures.code = result.error().code;
    failures.message += (failures.message.empty() ? "" : "\n") + result.error().message;
  }
  if (failures.message.empty()) return {};
  return failures;
}

}  // namespace

Result<void> compile_all(std::span<const std::filesystem::path> sources, const std::filesystem::path& output_folder,
                         const ImportDef& def, FunctionRef<void(const CompileProgress&)> report) {
  SINEW_TRY(check_names_differ(sources, output_folder));
  const auto source_count = static_cast<int>(sources.size());
  NestedJobs jobs(def.jobs);
  ProgressCounter counter(jobs, source_count, report);
  ImportDef counted = def;
  counted.jobs = &counter;

  std::vector<Result<void>> results(sources.size());
  jobs.run_outer(source_count, [&](int index) {
    const Result<ImportedPrefab> compiled = compile(sources[index], output_folder, counted);
    if (!compiled) results[index] = compiled.error();
    counter.count_source(index, compiled);
  });
  return join(results);
}

}  // namespace sinew
