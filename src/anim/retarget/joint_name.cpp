#include "anim/retarget/joint_name.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace sinew::retarget {
namespace {

struct Spellings {
  Term term;
  std::string_view words;
};

constexpr Spellings vocabulary[] = {
    {Term::root, "root reference rootmotion"},
    {Term::neck, "neck"},
    {Term::head, "head skull"},
    {Term::upper_arm, "upperarm uparm armupper humerus bicep shldr"},
    {Term::arm, "arm"},
    {Term::lower_arm, "lowerarm forearm lowarm loarm armlower radius"},
    {Term::elbow, "elbow"},
    {Term::hand, "hand fist"},
    {Term::wrist, "wrist"},
    {Term::palm, "palm"},
    {Term::upper_leg, "upperleg upleg legupper thigh femur"},
    {Term::leg, "leg"},
    {Term::lower_leg, "lowerleg lowleg loleg leglower foreleg calf shin tibia"},
    {Term::knee, "knee"},
    {Term::foot, "foot ankle"},
    {Term::toes, "toe toes toebase ball"},
    {Term::thumb, "thumb handthumb"},
    {Term::index, "index handindex"},
    {Term::middle, "middle mid handmiddle"},
    {Term::ring, "ring handring"},
    {Term::little, "little pinky pinkie handpinky"},
};

constexpr std::string_view auxiliary_words =
    "ik fk control ctrl ctl mch pole target tweak twist roll share helper end leaf nub tip top site socket slot";
constexpr std::size_t most_words = 16;

bool lists(std::string_view words, std::string_view word) {
  while (!words.empty()) {
    const std::size_t length = std::min(words.find(' '), words.size());
    if (words.substr(0, length) == word) return true;
    words.remove_prefix(std::min(length + 1, words.size()));
  }
  return false;
}

Term term_of(std::string_view word) {
  for (const Spellings& spellings : vocabulary) {
    if (lists(spellings.words, word)) return spellings.term;
  }
  return Term::none;
}

bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }

// In lower case. A word ends at anything but a letter, and where the case changes as in `LHipJoint`.
std::vector<std::string> split_words(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char letter = name[i], before = i > 0 ? name[i - 1] : ' ', after = i + 1 < name.size() ? name[i + 1] : ' ';
    if (!is_upper(letter) && !is_lower(letter)) continue;
    const bool continues =
        is_lower(letter) ? is_lower(before) || is_upper(before) : is_upper(before) && !is_lower(after);
    if (!continues && words.size() == most_words) break;
    if (!continues) words.emplace_back();
    words.back() += is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return words;
}

// Takes the side off a word that is one, or that runs one together with a term, as `lfemur` and `handleft` do.
int take_side(std::string& word) {
  if (term_of(word) != Term::none) return no_side;
  constexpr std::string_view marks[] = {"left", "right", "lf", "rt", "l", "r"};
  for (int i = 0; i < std::ssize(marks); ++i) {
    const std::size_t size = marks[i].size();
    if (!word.starts_with(marks[i]) && !word.ends_with(marks[i])) continue;
    std::string rest = word.substr(word.starts_with(marks[i]) ? size : 0, word.size() - size);
    if (!rest.empty() && term_of(rest) == Term::none) continue;
    word = std::move(rest);
    return i % 2;
  }
  return no_side;
}

// The last run of words that spells a term, and the longest such: `Hand Index` is a finger and `Fore Arm` no upper arm.
Term last_term(std::span<const std::string> words) {
  for (; !words.empty(); words = words.first(words.size() - 1)) {
    const std::string pair = words.size() > 1 ? words[words.size() - 2] + words.back() : "";
    if (const Term term = term_of(pair); term != Term::none) return term;
    if (const Term term = term_of(words.back()); term != Term::none) return term;
  }
  return Term::none;
}

}  // namespace

JointName read_joint_name(std::string_view name) {
  std::vector<std::string> words = split_words(name.substr(name.find_last_of(":|") + 1));
  JointName read;
  bool metacarpal = false;
  for (std::string& word : words) {
    if (const int side = take_side(word); side != no_side) read.side = side;
    read.auxiliary = read.auxiliary || lists(auxiliary_words, word);
    read.deforms = read.deforms || word == "def";
    metacarpal = metacarpal || word == "metacarpal";
  }
  std::erase(words, "");
  read.term = last_term(words);
  if (metacarpal && read.term != Term::thumb) read.auxiliary = true;
  return read;
}

}  // namespace sinew::retarget
