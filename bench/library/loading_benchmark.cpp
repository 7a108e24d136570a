#include "library/loading_benchmark.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "library/scratch_folder.hpp"
#include "sinew/asset/library.hpp"
#include "sinew/import/import.hpp"
#include "timing.hpp"
#include "value_or_throw.hpp"

namespace sinew::bench {
namespace {

// With the fewest system calls that can do it.
std::vector<std::byte> read_plainly(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY);
  struct stat status {};
  std::vector<std::byte> bytes(fstat(descriptor, &status) == 0 ? status.st_size : 0);
  const bool is_whole = read(descriptor, bytes.data(), bytes.size()) == std::ssize(bytes);
  close(descriptor);
  if (!is_whole) throw std::runtime_error(file.string() + ": it cannot be read");
  return bytes;
}

}  // namespace

std::string run_loading_benchmark(const std::string& model_path) {
  const ScratchFolder scratch;
  const std::filesystem::path source = model_path;
  {
    ThreadPool pool;
    value_or_throw(compile(source, scratch.path, {.jobs = &pool}));
  }
  std::vector<ClipAddress> addresses;
  std::uintmax_t bytes = 0;
  for (const auto& entry : std::filesystem::directory_iterator(scratch.path / source.filename())) {
    if (entry.path().extension() != ".clip") continue;
    addresses.push_back({entry.path()});
    bytes += entry.file_size();
  }
  if (addresses.empty()) throw std::runtime_error("the model has no clips");

  std::vector<double> reads, loads, ratios;
  for (int round = 0; round < 101; ++round) {
    std::vector<std::vector<std::byte>> files;
    reads.push_back(nanoseconds_for([&] {
      for (const ClipAddress& address : addresses) files.push_back(read_plainly(address.file));
    }));
    Library library;
    std::vector<std::shared_ptr<const Clip>> clips;
    loads.push_back(nanoseconds_for([&] {
      for (const ClipAddress& address : addresses) clips.push_back(value_or_throw(library.clip(address)));
    }));
    ratios.push_back(loads.back() / reads.back());
  }
  return fmt::format(R"({{"clips": {}, "bytes": {}, "read_ms": {:.3f}, "load_ms": {:.3f}, "times_reading": {:.2f}}})",
                     addresses.size(), bytes, median_of(reads) / 1e6, median_of(loads) / 1e6, median_of(ratios));
}

}  // namespace sinew::bench
