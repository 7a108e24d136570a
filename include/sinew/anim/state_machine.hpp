// States that play clips or blend spaces, and the transitions between them. docs/state_machines.md has the rules.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/anim/blend_space.hpp"

namespace sinew {

struct StateGraphData;

/// A number that the game sets. For a yes or a no, use 1 and 0.
struct ParameterDef {
  std::string name;
  float value = 0;          ///< At the start.
  bool is_trigger = false;  ///< Taking a transition that tests it sets it back to 0.
};

enum class Comparison : std::uint8_t { not_equal, equal, less, less_or_equal, greater, greater_or_equal };

/// With the defaults, it holds if the parameter is set.
struct ConditionDef {
  std::string parameter;
  Comparison comparison = Comparison::not_equal;
  float value = 0;
};

/// Plays a clip or a blend space. With neither, it lets the controllers below show through.
struct StateDef {
  std::string name;
  std::string clip;
  std::vector<BlendSampleDef> samples;
  std::string x_parameter;  ///< The position among the samples. An axis without a parameter stays at zero.
  std::string y_parameter;
  PlayMode mode = PlayMode::loop;
  float speed = 1;              ///< Negative plays backwards from the end.
  std::string speed_parameter;  ///< A further factor, if named. Below zero it counts as zero.
  bool all_events = false;      ///< See BlendSpaceDef.
};

struct TransitionDef {
  std::string from;  ///< Empty means from any state but `to`.
  std::string to;
  std::vector<ConditionDef> conditions;  ///< All must hold.
  /// Waits until the state has played this many cycles, above zero. A state that repeats can be left only as it passes
  /// that point of its cycle, then or in a later one. A state that holds can be left at any time from then, or its end.
  std::optional<float> exit_time;
  float fade = 0.2F;          ///< Seconds.
  bool interruptible = true;  ///< Without it, no transition is taken until the fade is over.
  bool keep_phase = false;    ///< Starts the new state at the old one's phase, rather than at its beginning.
};

/// Plain data, which names clips and joints but holds none: from code, or from a description.
struct StateGraphDef {
  std::vector<ParameterDef> parameters;
  std::vector<StateDef> states;            ///< A machine starts in the first.
  std::vector<TransitionDef> transitions;  ///< If several are due at once, the first is taken.
  std::string root_joint;                  ///< If not empty, it stands for `root_motion.joint`.
  RootMotionDef root_motion;
};

/// A definition with its names looked up. Immutable: a crowd shares one.
class StateGraph {
 public:
  /// Of parameters, of states, and of transitions.
  static constexpr int max_count = 4096;

  /// An error gives the place in the definition, and answers an unknown name with the nearest ones.
  static Result<std::shared_ptr<const StateGraph>> create(const std::shared_ptr<const ClipSet>& clips,
                                                          StateGraphDef def);
  ~StateGraph();

  const StateGraphDef& def() const;
  /// Indices into the definition.
  Result<int> find_parameter(std::string_view name) const;
  Result<int> find_state(std::string_view name) const;

 private:
  friend class StateMachine;
  explicit StateGraph(std::unique_ptr<const StateGraphData> data);

  std::unique_ptr<const StateGraphData> data_;
};

/// The controller that follows a graph for one character. A call that fails changes nothing.
class StateMachine final : public Controller {
 public:
  /// Further transitions wait for the next update.
  static constexpr int max_transitions_per_update = 16;

  static Result<std::shared_ptr<StateMachine>> create(const std::shared_ptr<const StateGraph>& graph,
                                                      Allocator* allocator = nullptr);
  ~StateMachine() override;

  const std::shared_ptr<const StateGraph>& graph() const;

  /// Transitions see the value in the next update. A trigger that is set stays so until one uses it, or it is set to 0.
  Result<void> set(std::string_view parameter, float value = 1);
  Result<void> set(int parameter, float value = 1);
  Result<float> get(std::string_view parameter) const;

  /// Starts a state from its beginning, whatever the transitions say, and fades to it over `fade` seconds.
  Result<void> enter(std::string_view state, float fade = 0);

  /// The state entered last, even while it is fading in. It lies in the graph's definition.
  const StateDef& state() const;
  /// How far that state is through its clips, from 0 to 1.
  float phase() const;
  bool is_fading() const;

  void update(float dt, Pose& pose, const Blend& blend) override;
  Result<void> check_fit(const Skeleton& skeleton) const override;
  bool is_idle() const override;
  /// It holds at the end of a state that no transition leaves.
  bool is_finished() const override;
  void leave() override;
  void save(ByteWriter& writer) const override;
  Result<void> restore(ByteReader& reader) override;
  std::string_view kind() const override;
  void describe(ControllerDescription& description) const override;
  std::uint64_t description_hash() const override;

 private:
  struct State;
  explicit StateMachine(State* state) : state_(state) {}

  State* state_;
};

}  // namespace sinew
