#include <algorithm>

#include "lua/controllers.hpp"
#include "sinew/anim/masks.hpp"

namespace sinew::lua {

struct ScriptRootMotionDef {
  std::optional<std::string_view> joint;
  RootMotionDef axes;
};

struct ScriptLoadDef {
  std::optional<std::vector<std::string>> names;
  bool retarget = false;
  bool keep = false;
};

struct ScriptOneOffDef : Masks {
  std::string_view file;
  std::string name;
  bool retarget = false;
  OneOffDef play;
};

struct ScriptLanding {
  LoadId one_off;
  std::uint64_t tick = 0;
  std::optional<std::string> error;
};

SINEW_LUA_TYPE(Ref<ClipPlayer>, controller_type("ClipPlayer"))
SINEW_LUA_TYPE(LoadId, id_type("OneOff", nullptr))
SINEW_LUA_CHOICE(PlayMode, "loop", "hold", "ping_pong")
SINEW_LUA_CHOICE(FadeKind, "cross_fade", "inertial")
SINEW_LUA_CHOICE(OneOffState, "loading", "playing", "over")
SINEW_LUA_RECORD(PlayDef, it.time, it.speed, it.mode)
SINEW_LUA_RECORD(FadeDef, it.seconds, it.kind)
SINEW_LUA_RECORD(ScriptRootMotionDef, it.joint, it.axes.x, it.axes.y, it.axes.z, it.axes.yaw)
SINEW_LUA_RECORD(ScriptLoadDef, it.names, it.retarget, it.keep)
SINEW_LUA_RECORD(ScriptOneOffDef, it.file, it.name, it.retarget, it.joint_mask, it.morph_mask, it.play.order,
                 it.play.weight, it.play.mode, it.play.fade_in, it.play.fade_out, it.play.speed,
                 it.play.load.landing_tick)
SINEW_LUA_RECORD(ScriptLanding, it.one_off, it.tick, it.error)

namespace {

using ClipList = std::vector<std::shared_ptr<const Clip>>;

Result<ClipList> choose_clips(const Prefab& source, const std::optional<std::vector<std::string>>& names) {
  if (source.clips.empty()) return make_error(ErrorCode::not_found, source.name, ": the file has no clips");
  if (!names) return source.clips;
  if (names->empty()) return Error{ErrorCode::invalid_argument, "def: names is empty; leave it out for every clip"};
  ClipList chosen;
  for (const std::string& name : *names) {
    const Result<int> index = source.clip_set->find(name);
    if (!index) return with_context(source.name, index.error());
    chosen.push_back(source.clips[*index]);
  }
  return chosen;
}

Result<void> retarget_each(Call& call, std::string_view path, const std::shared_ptr<const Skeleton>& target,
                           ClipList& clips) {
  for (std::shared_ptr<const Clip>& clip : clips) {
    if (clip->skeleton()->content_hash() == target->content_hash()) continue;
    SINEW_ASSIGN(clip, scene_of(call).library().clip({path, clip->name(), target}));
  }
  return {};
}

void add_unless_replaced(const ClipSet& old, ClipList& clips) {
  ClipList kept;
  for (const BoundClip& bound : old.clips()) {
    const auto replaces = [&](const auto& clip) { return clip->name() == bound.clip()->name(); };
    if (std::none_of(clips.begin(), clips.end(), replaces)) kept.push_back(bound.clip());
  }
  clips.insert(clips.begin(), kept.begin(), kept.end());
}

Result<void> load_clips(Call& call, std::string_view path, const ScriptLoadDef& def) {
  SINEW_ASSIGN(const std::shared_ptr<const Prefab> source, call.session().load_prefab(path));
  SINEW_ASSIGN(const Instance instance, scene_of(call).instance(call.self().id_as<InstanceId>()));
  auto& player = receiver<ClipPlayer>(call);
  SINEW_ASSIGN(ClipList clips, choose_clips(*source, def.names));
  if (def.retarget) SINEW_TRY(retarget_each(call, path, instance.prefab->skeleton, clips));
  if (def.keep && player.clips()) add_unless_replaced(*player.clips(), clips);
  if (&player == instance.player.get()) return scene_of(call).replace_clips(instance.id, {.clips = std::move(clips)});
  SINEW_ASSIGN(std::shared_ptr<const ClipSet> set, ClipSet::create(instance.prefab->skeleton, clips));
  return player.set_clips(std::move(set));
}

std::vector<std::string> clip_names(Call& call) {
  std::vector<std::string> names;
  if (const ClipSet* set = receiver<ClipPlayer>(call).clips().get()) {
    for (const BoundClip& bound : set->clips()) names.push_back(bound.clip()->name());
  }
  return names;
}

std::optional<std::string> playing_name(Call& call) {
  const Clip* clip = receiver<ClipPlayer>(call).playing();
  return clip != nullptr ? std::optional(clip->name()) : std::nullopt;
}

Result<float> clip_duration(Call& call, std::string_view name) {
  const ClipSet* set = receiver<ClipPlayer>(call).clips().get();
  if (set == nullptr) return Error{ErrorCode::not_found, "the player has no clips"};
  SINEW_ASSIGN(const int index, set->find(name));
  return set->clips()[index].clip()->duration();
}

Result<void> set_player_root_motion(Call& call, const ScriptRootMotionDef& def) {
  RootMotionDef motion = def.axes;
  if (def.joint) {
    const Skin& skin = skin_of(call.session(), call.self().id_as<InstanceId>());
    SINEW_ASSIGN(motion.joint, joint_named(*skin.skeleton(), *def.joint));
  }
  return receiver<ClipPlayer>(call).set_root_motion(motion);
}

Result<Ref<ClipPlayer>> default_player(Call& call, InstanceId instance) {
  return controller_ref<ClipPlayer>(instance, scene_of(call).instance(instance)->player);
}

Result<Ref<ClipPlayer>> create_player(Call& call, InstanceId instance, const ScriptLayerDef& layer) {
  const std::shared_ptr<const ClipSet> clips = scene_of(call).instance(instance)->player->clips();
  return attach<ClipPlayer>(call, instance, std::make_shared<ClipPlayer>(clips), layer);
}

Result<LoadId> play_one_off(Call& call, InstanceId instance, const ScriptOneOffDef& def) {
  OneOffDef play = def.play;
  SINEW_ASSIGN(play.clip.file, to_path(def.file));
  play.clip.name = def.name;
  if (def.retarget) play.clip.retarget_to = skin_of(call.session(), instance).skeleton();
  SINEW_TRY(make_masks(*skin_of(call.session(), instance).skeleton(), def, play.joint_mask, play.morph_mask));
  return scene_of(call).play_once(instance, play);
}

std::vector<ScriptLanding> list_landings(Call& call) {
  std::vector<ScriptLanding> list;
  for (const Landing& landing : scene_of(call).landings()) {
    list.push_back({landing.id, landing.tick, landing.error ? std::optional(landing.error->message) : std::nullopt});
  }
  return list;
}

}  // namespace

void add_clip_players(Api& api) {
  api.add<WorldRef>({{"landings()", "The one-off clips that loaded, or failed to, in the last step.", list_landings}});
  api.add<InstanceId>({
      {"player", "The default controller.", default_player},
      {"create_player(layer?)", "Attaches another player, with the default one's clips.", create_player},
      {"play_once(def)", "Loads a clip in the background, plays it over the others and lets it go.", play_one_off},
  });
  api.add<Ref<ClipPlayer>>({
      {"load(path, def?)",
       "Replaces its clips with those of a source or a compiled folder; with `def.keep`, adds them.", load_clips},
      {"clips()", "Their names.", clip_names},
      {"duration(clip)", "In seconds.", clip_duration},
      {"play(clip, def?, fade?)", "It loops unless `def.mode` says otherwise.",
       [](Call& call, std::string_view clip, const PlayDef& def, const FadeDef& fade) {
         return receiver<ClipPlayer>(call).play(clip, def, fade);
       }},
      {"stop(fade?)", "Lets the layers below show.",
       [](Call& call, const FadeDef& fade) { return receiver<ClipPlayer>(call).stop(fade); }},
      {"playing()", "The clip's name, unless it is stopped.", playing_name},
      {"time()", "Seconds into the clip.", direct<&ClipPlayer::time>},
      {"seek(time)", "Jumps, past any events.", direct<&ClipPlayer::seek>},
      {"speed()", "Of the clip that is playing.", direct<&ClipPlayer::speed>},
      {"set_speed(speed)", "Negative plays backwards.", direct<&ClipPlayer::set_speed>},
      {"is_fading()", "Whether an earlier clip still shows.", direct<&ClipPlayer::is_fading>},
      {"set_root_motion(def)", "Takes a joint's travel out of every clip; with no joint, stops doing so.",
       set_player_root_motion},
  });
  api.add<LoadId>({
      {"state()", "How far it has come.", direct<&Scene::one_off_state>},
      {"stop()", "Cancels its load, or fades it out.", direct<&Scene::stop_one_off>},
  });
}

}  // namespace sinew::lua
