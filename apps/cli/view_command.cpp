#include "view_command.hpp"

#include "retarget_command.hpp"
#include "viewer/model_files.hpp"
#include "viewer/picture_options.hpp"
#include "viewer/recorder.hpp"
#include "viewer/view.hpp"

namespace sinew::cli {
namespace {

void add_display_options(CLI::App& command, ViewOptions& options) {
  std::vector<std::string> names;
  for (const OverlayKind& kind : overlay_kinds) names.emplace_back(kind.option);
  const auto show = [&options](const std::vector<std::string>& chosen) {
    for (const OverlayKind& kind : overlay_kinds) {
      options.overlays.*kind.is_shown = std::find(chosen.begin(), chosen.end(), kind.option) != chosen.end();
    }
  };
  command.add_option_function<std::vector<std::string>>("--show", show, "Overlays, with commas between them")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("NAME")
      ->check(CLI::IsMember(names));

  const auto set_mode = [&options](const std::string& name) {
    options.ragdoll = name == "limp"      ? RagdollMode::limp
                      : name == "powered" ? RagdollMode::powered
                                          : RagdollMode::animated;
  };
  command.add_option_function<std::string>("--ragdoll", set_mode, "Start with a ragdoll in this mode")
      ->type_name("MODE")
      ->check(CLI::IsMember({"animated", "powered", "limp"}));
  command.add_flag_function(
      "--panels,!--no-panels", [&options](std::int64_t count) { options.panels = count > 0; },
      "Show the panels (default: except with --record)");
}

void add_recording_options(CLI::App& command, ViewOptions& options) {
  const auto set_recording = [&options](const std::string& path) {
    if (std::count(std::begin(recording_extensions), std::end(recording_extensions), extension_of(path)) == 0) {
      throw CLI::ValidationError("--record", "the file's name must end in .gif, .mp4, .webm, .mkv or .mov");
    }
    options.recording = path;
  };
  command
      .add_option_function<std::string>("--record", set_recording,
                                        "Write a GIF or a video through ffmpeg; this needs no display")
      ->type_name("FILE");
  command
      .add_option("--seconds", options.seconds,
                  "How long to record (default: the clip), or to play before a screenshot")
      ->type_name("S");
  command.add_option("--fps", options.frames_per_second, "Frames a second of a recording (default: 25)")
      ->type_name("N")
      ->check(CLI::Range(10, 120))
      ->needs("--record");
}

void check_view_options(const ViewOptions& options) {
  if (!is_finite(options.time.value_or(0))) throw CLI::ValidationError("--time", "must be a number of seconds");
  if (!options.seconds) return;
  if (!(*options.seconds >= 0 && *options.seconds <= Clip::max_duration))
    throw CLI::ValidationError("--seconds", "must be from 0 to 3600");
  if (!options.screenshot && !options.recording)
    throw CLI::ValidationError("--seconds", "needs --record or --screenshot");
}

}  // namespace

void add_view_command(CLI::App& app, void (*add_import_options)(CLI::App&, ImportDef&)) {
  const auto options = std::make_shared<ViewOptions>();
  CLI::App& command =
      *app.add_subcommand("view", "Show a model and its clips in a window, or write a picture or a video");
  command.add_option("MODEL", options->model, "A source or a compiled folder")->required()->type_name("");
  command.add_option("--anim", options->animation_files, "Take clips from this file; may be given several times")
      ->type_name("FILE")
      ->allow_extra_args(false);
  add_fit_options(command, options->fit);
  command.add_option("--clip", options->clip, "The clip to play (default: the first)")->type_name("NAME");
  command.add_option("--time", options->time, "Start paused, this many seconds into the clip")->type_name("T");
  add_picture_options(command, options->screenshot, options->size);
  add_recording_options(command, *options);
  add_display_options(command, *options);
  command.add_flag("--edit", options->edits, "Start in the clip editor, with the clip or else an empty one")
      ->excludes("--record", "--seconds");
  command.add_option("--joint", options->joint, "The joint to start editing")->type_name("NAME")->needs("--edit");
  add_import_options(command, options->import);
  command.callback([options] {
    check_view_options(*options);
    view(*options);
  });
}

}  // namespace sinew::cli
