#include "core/nearest_names.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/errors.hpp"

namespace sinew {
namespace {

// Only the end of a very long name is compared, which bounds the work and is where rigs' names differ.
std::string comparable(std::string_view name) {
  constexpr std::size_t longest = 96;
  std::string folded(name.substr(name.size() - std::min(name.size(), longest)));
  for (char& letter : folded) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return folded;
}

// Levenshtein's distance, a row at a time.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

// "hips" is nearer to "mixamorig:Hips" than to "head", though it takes more edits.
std::size_t remoteness(std::string_view wanted, std::string_view name) {
  constexpr std::size_t edit_cost = 16;
  const auto [shorter, longer] = wanted.size() < name.size() ? std::pair(wanted, name) : std::pair(name, wanted);
  const bool is_part = shorter.size() >= 3 && longer.find(shorter) != std::string_view::npos;
  return edit_distance(wanted, name) * (is_part ? 1 : edit_cost);
}

}  // namespace

std::vector<std::string_view> nearest_names(std::string_view wanted, std::span<const std::string_view> names,
                                            std::size_t most) {
  const std::string target = comparable(wanted);
  std::vector<std::pair<std::size_t, std::size_t>> ranking;
  ranking.reserve(names.size());
  for (const std::string_view name : names) ranking.emplace_back(remoteness(target, comparable(name)), ranking.size());
  std::sort(ranking.begin(), ranking.end());
  std::vector<std::string_view> nearest(std::min(most, names.size()));
  for (std::size_t rank = 0; rank < nearest.size(); ++rank) nearest[rank] = names[ranking[rank].second];
  return nearest;
}

std::string did_you_mean(std::string_view wanted, std::span<const std::string_view> names) {
  const std::vector<std::string_view> nearest = nearest_names(wanted, names);
  if (nearest.empty()) return {};
  std::string text = concatenate("; did you mean \"", nearest.front(), "\"");
  for (std::size_t rank = 1; rank < nearest.size(); ++rank) {
    text += concatenate(rank + 1 == nearest.size() ? " or \"" : ", \"", nearest[rank], "\"");
  }
  return text + "?";
}

std::string did_you_mean(std::string_view wanted, std::span<const std::string> names) {
  return did_you_mean(wanted, std::vector<std::string_view>(names.begin(), names.end()));
}

}  // namespace sinew
