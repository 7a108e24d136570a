#pragma once

#include "asset/library/library_access.hpp"

namespace sinew {

/// When the latest loads landed, so that ticks which are simulated again see them land at the same moments.
class LandingLog {
 public:
  static constexpr std::size_t capacity = 4096;

  struct Note {
    std::uint64_t fingerprint = 0;
    std::uint64_t tick = 0;
    bool has_landed = false;  ///< Otherwise it had yet to, before `tick`.
  };

  /// Tells one request from another that has its id in some other course of events.
  static std::uint64_t fingerprint_of(const LoadRequest& request);

  void note(LoadId id, const Note& note);
  /// Null if there is none.
  const Note* find(LoadId id, std::uint64_t fingerprint) const;

 private:
  std::vector<Note> notes_;  // A ring, by id.
};

}  // namespace sinew
