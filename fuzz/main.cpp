// Usage: sinew-fuzz READER FOLDER [OPTION...]. The options are libFuzzer's. The folder keeps the corpus and findings.
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstring>
#include <fstream>

#include "asset/envelope.hpp"
#include "readers.hpp"
#include "sinew/core/hash.hpp"

extern "C" int LLVMFuzzerRunDriver(int* count, char*** arguments, int (*test)(const std::uint8_t*, std::size_t));

namespace sinew::fuzz {
namespace {

namespace fs = std::filesystem;

struct Reader {
  std::string_view name;
  std::string_view sample;                       ///< Among the stored sources. Inputs are written under its name.
  Result<void> (*read)(const Bytes&) = nullptr;  ///< Instead, for files with a checksum.
};

constexpr Reader readers[] = {{"compiled", {}, read_compiled},
                              {"snapshot", {}, read_snapshot},
                              {"gltf", "arm.glb"},
                              {"bvh", "wave.bvh"},
                              {"anim", "reach.anim"},
                              {"states", "arm.states.json"},
                              {"ragdoll", "arm.ragdoll.json"}};

const Reader* chosen = nullptr;
fs::path work_folder;

/// libFuzzer counts these as coverage. One is set for each kind of refusal, which guides it in a build with no other.
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(64) std::uint8_t outcomes[4096];

void note_outcome(const Result<void>& outcome) {
  std::string words = outcome ? "" : outcome.error().message;
  std::erase_if(words, [](unsigned char letter) { return std::islower(letter) == 0; });
  outcomes[hash_bytes(std::as_bytes(std::span(words))) % std::size(outcomes)] = 1;
}

void write_file(const fs::path& path, const Bytes& bytes) {
  fs::remove(path);  // To write over a file makes ext4 wait for the disk.
  std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

/// Mends the size and the checksum in the header, so that the rest is read.
void reseal(Bytes& file) {
  if (file.size() < envelope_size) return;
  constexpr std::size_t versioned = 12;
  const Bytes sealed = seal(prefab_kind, std::span(file).subspan(envelope_size));
  std::memcpy(&file[versioned], &sealed[versioned], envelope_size - versioned);
}

int test_input(const std::uint8_t* data, std::size_t size) {
  const std::span input = std::as_bytes(std::span(data, size));
  Bytes file(input.begin(), input.end());
  if (chosen->read != nullptr) {
    reseal(file);
    note_outcome(chosen->read(file));
  } else {
    write_file(work_folder / chosen->sample, file);
    note_outcome(read_source(work_folder / chosen->sample));
  }
  return 0;
}

std::vector<Bytes> samples() {
  if (chosen->read == nullptr) return {*DiskFileSystem().read(stored_sources / chosen->sample)};
  if (chosen->read == read_snapshot) return sample_snapshots();
  std::vector<Bytes> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(stored_assets)) {
    const bool fits_arm = entry.path().parent_path().filename().string().starts_with("arm.");
    if (fits_arm) files.push_back(*DiskFileSystem().read(entry));
  }
  return files;
}

/// A sample that is refused would leave most of its reader untried.
bool sow(const fs::path& corpus) {
  create_directories(corpus);
  int count = 0;
  for (const Bytes& sample : samples()) {
    write_file(corpus / ("sample-" + std::to_string(count++)), sample);
    const Result<void> read = chosen->read ? chosen->read(sample) : read_source(stored_sources / chosen->sample);
    if (read) continue;
    std::fprintf(stderr, "A sample is refused: %s\n", read.error().message.c_str());
    return false;
  }
  return true;
}

int run(std::span<char*> arguments) {
  for (const Reader& reader : readers) {
    if (arguments.size() > 2 && reader.name == arguments[1]) chosen = &reader;
  }
  if (chosen == nullptr) {
    std::fputs("usage: sinew-fuzz compiled|snapshot|gltf|bvh|anim|states|ragdoll FOLDER [OPTION...]\n", stderr);
    return 2;
  }
  work_folder = arguments[2];
  std::string corpus = (work_folder / "corpus").string(), findings = "-artifact_prefix=" + work_folder.string() + "/";
  if (!sow(corpus)) return 1;

  std::vector<char*> options{arguments[0], findings.data()};
  options.insert(options.end(), arguments.begin() + 3, arguments.end());
  const bool names_a_file =
      std::any_of(options.begin() + 1, options.end(), [](const char* word) { return *word != '-'; });
  if (!names_a_file) options.push_back(corpus.data());
  int count = static_cast<int>(options.size());
  char** words = options.data();
  return LLVMFuzzerRunDriver(&count, &words, test_input);
}

}  // namespace
}  // namespace sinew::fuzz

// NOLINTNEXTLINE(bugprone-exception-escape): a folder that cannot be written may end it.
int main(int count, char** arguments) { return sinew::fuzz::run({arguments, arguments + count}); }
