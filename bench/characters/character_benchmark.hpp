#pragma once

#include <string>

namespace sinew::bench {

struct CharacterOptions {
  std::string model_path;  ///< If empty, the mannequin and its clips.
  std::string clips_path;  ///< If empty, the model's own clips are played.
  int characters = 1000;
  int ragdolls = 100;
  int frames = 240;
  int threads = 1;
};

/// Steps a crowd of which some are powered ragdolls, and then steps it again with snapshots and rollbacks. Gives the
/// mean times as a line of JSON. Throws if a rollback changes the outcome.
std::string run_character_benchmark(const CharacterOptions& options);

}  // namespace sinew::bench
