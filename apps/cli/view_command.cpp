#include "view_command.hpp"

#include "retarget_command.hpp"
#include "viewer/picture_options.hpp"
#include "viewer/view.hpp"

namespace sinew::cli {

void add_view_command(CLI::App& app, void (*add_import_options)(CLI::App&, ImportDef&)) {
  const auto options = std::make_shared<ViewOptions>();
  CLI::App& command = *app.add_subcommand("view", "Show a model and its clips in a window, or write a picture");
  command.add_option("MODEL", options->model, "A source or a compiled folder")->required()->type_name("");
  command.add_option("--anim", options->animation_files, "Take clips from this file; may be given several times")
      ->type_name("FILE")
      ->allow_extra_args(false);
  add_fit_options(command, options->fit);
  command.add_option("--clip", options->clip, "The clip to play (default: the first)")->type_name("NAME");
  command.add_option("--time", options->time, "Start paused, this many seconds into the clip")->type_name("T");
  add_picture_options(command, options->screenshot, options->size);
  add_import_options(command, options->import);
  command.callback([options] {
    if (!is_finite(options->time.value_or(0))) throw CLI::ValidationError("--time", "must be a number of seconds");
    view(*options);
  });
}

}  // namespace sinew::cli
