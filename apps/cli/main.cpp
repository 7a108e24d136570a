// The `sinew` command. Each add_..._command() declares a subcommand, with a callback that runs it.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <map>

#include "compile_command.hpp"
#include "demo_command.hpp"
#include "export_command.hpp"
#include "inspect_command.hpp"
#include "messages.hpp"
#include "pose_command.hpp"
#include "ragdoll_command.hpp"
#include "retarget_command.hpp"
#include "run_command.hpp"
#include "view_command.hpp"
#include "viewer/picture_options.hpp"

namespace sinew::cli {
namespace {

constexpr int exit_done = 0;
constexpr int exit_bad_input = 1;
constexpr int exit_bad_usage = 2;

void finish(const Result<void>& result) {
  if (result) return;
  print_error(result.error().message);
  throw CLI::RuntimeError(exit_bad_input);
}

// CLI11's own ranges let NaN through.
CLI::Validator number_in(float least, float most, const std::string& description) {
  const auto check = [=](const std::string& text) {
    char* end = nullptr;
    const float value = std::strtof(text.c_str(), &end);
    return !text.empty() && *end == '\0' && value >= least && value <= most ? "" : text + " is not " + description;
  };
  return {check, ""};
}

void add_import_options(CLI::App& command, ImportDef& def) {
  command
      .add_option_function<float>(
          "--max-error", [&def](float millimetres) { def.max_error = millimetres / 1000; },
          "How far compressed clips may stray, in millimetres on a 1.8 m rig (default: 0.25)")
      ->type_name("MM")
      ->check(number_in(1e-6F, 1e6F, "a number of millimetres above zero"));
  command.add_flag("--allow-outside-files", def.allow_outside_files,
                   "Let a source name buffers, images and models outside its own folder");
  command.add_option("--bvh-unit", def.bvh_unit, "Metres in a BVH file's unit, like 0.01 (default: guessed)")
      ->type_name("METRES")
      ->check(number_in(1e-9F, 1e9F, "a number of metres above zero"));
  command
      .add_option_function<std::string>(
          "--bvh-up", [&def](const std::string& axis) { def.bvh_up = axis == "z" ? UpAxis::z : UpAxis::y; },
          "The axis that is up in a BVH file (default: guessed)")
      ->type_name("AXIS")
      ->transform(CLI::IsMember({"y", "z"}, CLI::ignore_case));
}

void add_collider_options(CLI::App& command, ImportDef& def) {
  const std::map<std::string, ColliderKind> kinds{
      {"hull", ColliderKind::hull}, {"hulls", ColliderKind::hulls}, {"mesh", ColliderKind::mesh}};
  CLI::Option* kind = command.add_option_function<std::string>(
      "--collider", [&def, kinds](const std::string& name) { def.collider = kinds.at(name); },
      "Also make one convex hull, a hull for each node, or a static triangle mesh");
  kind->type_name("KIND")->check(CLI::IsMember(kinds));
  command.add_option("--hull-vertices", def.hull.max_vertices, "The most vertices that a hull may have")
      ->type_name("N")
      ->capture_default_str()
      ->check(CLI::Range(4, max_hull_vertices))
      ->needs(kind);
}

void add_compile_command(CLI::App& app) {
  const auto options = std::make_shared<CompileOptions>();
  CLI::App& command =
      *app.add_subcommand("compile", "Turn glTF, BVH, .anim, .states.json and .ragdoll.json files into assets");
  command.add_option("SOURCE", options->sources, "One named like hero.ani.glb gives a skeleton and clips only")
      ->required()
      ->type_name("FILE");
  command.add_option("-o,--output", options->output, "hero.glb becomes the folder DIR/hero.glb/")
      ->required()
      ->type_name("DIR");
  command.add_flag_callback(
      "--force", [options] { options->import.skip_unchanged = false; },
      "Compile even the sources that have not changed");
  add_import_options(command, options->import);
  add_collider_options(command, options->import);
  command.callback([options] { finish(run_compile(*options)); });
}

void add_export_command(CLI::App& app) {
  const auto options = std::make_shared<ExportOptions>();
  CLI::App& command = *app.add_subcommand("export", "Write a model with any clips as .glb, or one clip as .anim");
  command.add_option("MODEL", options->model, "A source or a compiled folder")->required()->type_name("");
  command.add_option("--anim", options->animation_files, "Add the clips of this file; may be given several times")
      ->type_name("FILE")
      ->allow_extra_args(false);
  command.add_option("--clip", options->clips, "Keep only this clip; may be given several times")
      ->type_name("NAME")
      ->allow_extra_args(false);
  const auto check_kind = [](const std::string& name) {
    return export_kind_of(name) ? "" : "it must end in .glb or .anim";
  };
  command.add_option("-o,--output", options->output, "A .glb or .anim file")
      ->required()
      ->type_name("FILE")
      ->check(CLI::Validator(check_kind, ""));
  add_import_options(command, options->import);
  command.callback([options] { finish(run_export(*options)); });
}

void add_inspect_command(CLI::App& app) {
  const auto options = std::make_shared<InspectOptions>();
  CLI::App& command =
      *app.add_subcommand("inspect", "List the joints, clips and meshes of a file, with sizes and errors");
  command.add_option("FILE", options->file, "A source, a compiled folder, or any file in one")
      ->required()
      ->type_name("");
  command.add_flag("--json", options->json, "Print JSON");
  add_import_options(command, options->import);
  add_collider_options(command, options->import);
  command.callback([options] { finish(run_inspect(*options)); });
}

void add_pose_command(CLI::App& app) {
  constexpr float largest = std::numeric_limits<float>::max();
  const auto options = std::make_shared<PoseOptions>();
  CLI::App& command = *app.add_subcommand("pose", "Print one pose, through the same compression and kernels as a game");
  command.add_option("MODEL", options->model, "A source or a compiled folder")->required()->type_name("");
  command.add_option("--anim", options->anim, "Take clips from this file, matching joints by name")->type_name("FILE");
  add_fit_options(command, options->fit);
  CLI::Option* by_name = command.add_option("--clip", options->clip_name, "The clip, by name")->type_name("NAME");
  command.add_option("--clip-index", options->clip_index, "The clip, by its place in the file, from 0")
      ->type_name("N")
      ->check(number_in(0, largest, "an index from 0 up"))
      ->excludes(by_name);
  command.add_option("--time", options->time, "Seconds into the clip, which does not loop (default: 0)")
      ->type_name("T")
      ->check(number_in(-largest, largest, "a number of seconds"));
  command.add_flag("--vertices", options->vertices, "Also print the morphed and skinned vertices");
  command.add_flag("--json", options->json, "Print JSON");
  add_import_options(command, options->import);
  command.footer("With no clip named, --anim and --time use the first clip. Without either, it is the rest pose.\n" +
                 app.get_footer());
  command.callback([options] { finish(run_pose(*options)); });
}

void add_ragdoll_command(CLI::App& app) {
  const auto options = std::make_shared<RagdollOptions>();
  CLI::App& command = *app.add_subcommand("ragdoll", "Fit a ragdoll to a skinned model, and write it as JSON to edit");
  command.add_option("MODEL", options->model, "A source or a compiled folder")->required()->type_name("");
  CLI::Option* output = command.add_option("-o,--output", options->output, "Named like hero.ragdoll.json");
  output->type_name("FILE");
  command
      .add_option("--anim", options->animation_files, "Also learn limits from these clips; may be given several times")
      ->type_name("FILE")
      ->allow_extra_args(false)
      ->needs(output);
  command.add_option("--mass", options->fit.mass, "Of the whole body (default: 70)")
      ->type_name("KG")
      ->check(number_in(1e-3F, 1e9F, "a number of kilograms from 0.001 to 1e9"))
      ->needs(output);
  const auto set_roles = [options](const std::vector<std::string>& roles) {
    for (const std::string& role : roles) {
      const std::size_t split = role.find('=');
      if (split == std::string::npos) throw CLI::ValidationError("--role", "it must look like left_hand=Bone12");
      options->fit.roles.push_back({role.substr(0, split), role.substr(split + 1)});
    }
  };
  command.add_option_function<std::vector<std::string>>("--role", set_roles, "Say what one of a humanoid's joints is")
      ->type_name("ROLE=JOINT")
      ->allow_extra_args(false)
      ->needs(output);
  const auto set_checked = [options](const std::string& file) { options->checked = file; };
  command
      .add_option_function<std::string>("--check", set_checked, "Instead, check that this description fits the model")
      ->type_name("FILE")
      ->excludes(output);
  add_import_options(command, options->import);
  command.callback([options] {
    if (options->output.empty() && !options->checked) throw CLI::RequiredError("--output or --check");
    finish(run_ragdoll(*options));
  });
}

void add_run_command(CLI::App& app) {
  const auto options = std::make_shared<RunOptions>();
  CLI::App& command = *app.add_subcommand("run", "Run a Lua script, with the module sinew built in");
  command.add_option("SCRIPT", options->script, "Lua 5.4 source")->required()->type_name("FILE");
  command.add_option("ARGUMENT", options->arguments, "For the script; put -- before any that look like options")
      ->type_name("");
  command.add_flag("--headless", options->is_headless, "Open no window");
  add_picture_options(command, options->screenshot, options->size);
  command.add_option("--frames", options->frames, "Stop the script when it asks for more frames than this")
      ->type_name("N")
      ->check(number_in(0, 1e15F, "a count from 0 up"));
  command.callback([options] { finish(run_script(*options)); });
}

void add_demo_command(CLI::App& app) {
  const auto options = std::make_shared<RunOptions>();
  CLI::App& command = *app.add_subcommand("demo", "Play the demo; with no display, write sinew-demo.png");
  const auto pass_on = [&](const std::string& name, const std::string& type, const std::string& about) {
    const auto pass = [options, name](const std::string& value) {
      options->arguments.insert(options->arguments.end(), {name, value});
    };
    return command.add_option(name, about)->each(pass)->type_name(type)->expected(1);
  };
  pass_on("--model", "FILE", "The character, in place of the mannequin");
  pass_on("--anim", "FILE", "Clips for it, in place of its own; may be given several times")->take_all();
  pass_on("--clip", "NAME", "The clip to walk with; by default one that has \"walk\" in its name");
  pass_on("--crowd", "N", "How many people stroll about (default: 36)")->check(CLI::Range(0, 100));
  pass_on("--frames", "N", "Stop after this many frames")->check(CLI::Range(0, std::numeric_limits<int>::max()));
  pass_on("--threads", "N", "By default, one for each processor")->check(CLI::Range(1, 64));
  command.add_flag("--headless", options->is_headless, "Open no window, and write no picture unless asked to");
  add_picture_options(command, options->screenshot, options->size);
  command.callback([options] { finish(run_demo(*options)); });
}

int run(int argument_count, char** arguments) {
  CLI::App app("Sinew: skeletal animation and rigid-body physics for games", "sinew");
  app.set_version_flag("--version", "sinew " SINEW_VERSION);
  app.footer("Exit status: 0 done, 1 bad input, 2 bad usage.");
  app.require_subcommand(0, 1);
  add_compile_command(app);
  add_demo_command(app);
  add_export_command(app);
  add_inspect_command(app);
  add_pose_command(app);
  add_ragdoll_command(app);
  add_retarget_command(app, add_import_options);
  add_run_command(app);
  add_view_command(app, add_import_options);
  try {
    app.parse(argument_count, arguments);
  } catch (const CLI::RuntimeError& failure) {
    return failure.get_exit_code();
  } catch (const CLI::ParseError& stop) {
    return app.exit(stop) == 0 ? exit_done : exit_bad_usage;
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return exit_bad_usage;
  }
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return exit_done;
  print_error("the standard output cannot be written");
  return exit_bad_input;
}

}  // namespace
}  // namespace sinew::cli

int main(int argument_count, char** arguments) {
  try {
    return sinew::cli::run(argument_count, arguments);
  } catch (const std::exception& exception) {
    sinew::cli::print_error(exception.what());
    return sinew::cli::exit_bad_input;
  }
}
