#include "viewer/viewer_state.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "viewer/editor/clip_start.hpp"

namespace sinew {

bool matches_search(const std::string& name, const std::string& search) {
  if (search.empty()) return true;
  const std::string lowered = lower_case(name);
  std::istringstream words(lower_case(search));
  for (std::string word; words >> word;) {
    if (lowered.find(word) == std::string::npos) return false;
  }
  return true;
}

ViewerState::ViewerState(ModelFiles files, const std::optional<std::string>& clip, std::optional<float> time,
                         PixelSize size)
    : files_(std::move(files)), size_(size) {
  std::vector<std::string> warnings;
  viewer_ = std::make_unique<ModelViewer>(files_.load(warnings), clip, time, size);
  post_warnings(warnings);
}

void ViewerState::post_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) messages.push_back({false, warning});
}

bool ViewerState::attempt(FunctionRef<void()> action) {
  try {
    action();
    return true;
  } catch (const std::exception& failure) {
    std::erase_if(messages, [&](const Message& message) { return message.text == failure.what(); });
    messages.push_back({true, failure.what()});
    return false;
  }
}

bool ViewerState::load(ModelFiles files, bool carries_on) {
  std::vector<std::string> warnings;
  std::unique_ptr<ModelViewer> next;
  const auto prepare = [&] {
    if (editing_) throw std::runtime_error("close the editor before opening a file");
    next = std::make_unique<ModelViewer>(files.load(warnings), std::nullopt, std::nullopt, size_);
    if (carries_on) next->take_over(*viewer_);
  };
  if (!attempt(prepare)) return false;

  const PuppetSettings puppet = viewer_->puppet().settings();
  files_ = std::move(files);
  viewer_ = std::move(next);
  ++generation_;
  messages.clear();
  post_warnings(warnings);
  if (carries_on) set_puppet(puppet);
  provide_bodies();
  return true;
}

void ViewerState::open(std::vector<std::filesystem::path> paths) {
  std::stable_partition(paths.begin(), paths.end(), std::not_fn(is_clip_file));
  std::vector<Message> all;
  for (const std::filesystem::path& path : paths) {
    messages.clear();
    const bool is_for_model = is_clip_file(path) && !is_clip_file(files_.model_path());
    is_for_model ? add_clips(path) : open_model(path);
    all.insert(all.end(), messages.begin(), messages.end());
  }
  if (!paths.empty()) messages = std::move(all);
}

bool ViewerState::open_model(const std::filesystem::path& path) {
  if (!load(files_.with_model(path), false)) return false;
  search.clear();
  return true;
}

bool ViewerState::add_clips(const std::filesystem::path& path) {
  ModelFiles files = files_;
  files.add_clips(path);
  if (!load(std::move(files), true)) return false;
  search.clear();
  const std::vector<ClipOrigin> origins = files_.origins();
  const auto first = std::ranges::find_if(origins, [&](const ClipOrigin& one) { return is_same_file(one.path, path); });
  attempt([&] { viewer_->select_clip(static_cast<int>(first - origins.begin())); });
  viewer_->frame_model();
  return true;
}

void ViewerState::remove_clips(const std::filesystem::path& path) {
  ModelFiles files = files_;
  files.remove_clips(path);
  load(std::move(files), true);
}

void ViewerState::set_fit(const FitOptions& options) {
  ModelFiles files = files_;
  files.set_fit(options);
  load(std::move(files), true);
}

void ViewerState::reload() {
  ModelFiles files = files_;
  files.forget();
  load(std::move(files), true);
}

void ViewerState::edit_clip() {
  const Playback& playback = viewer_->playback();
  if (playback.clip() == nullptr) return edit_new_clip();
  attempt([&] {
    std::vector<std::string> warnings;
    begin_editing(start_from_clip(files_, viewer_->model(), playback.layers().front().clip, warnings));
    editor()->seek(std::round(playback.time() * editor()->draft().frame_rate));
    post_warnings(warnings);
  });
}

void ViewerState::edit_new_clip() {
  attempt([this] { begin_editing(start_empty_clip(viewer_->model())); });
}

void ViewerState::begin_editing(ClipDocument document) {
  if (editing_) throw std::runtime_error("close the editor before editing another clip");
  editing_ = std::make_unique<Editing>(std::move(document), *viewer_);
  editing_->puppet_before = viewer_->puppet().settings();
  viewer_->puppet().set({});
  messages.clear();
}

void ViewerState::close_editor() {
  if (!editing_) return;
  const std::filesystem::path path = editor()->document().path();
  const PuppetSettings puppet = editing_->puppet_before;
  editing_.reset();
  messages.clear();
  attempt([this] { viewer_->playback().refresh(); });
  set_puppet(puppet);
  if (path.empty()) return;
  if (is_same_file(path, files_.model_path())) return reload();
  add_clips(path);
}

void ViewerState::set_puppet(const PuppetSettings& settings) {
  attempt([&] {
    const PuppetSettings before = viewer_->puppet().settings();
    viewer_->puppet().set(settings);
    if (settings.weight != before.weight || (before.mode && !settings.mode)) viewer_->playback().refresh();
  });
}

void ViewerState::provide_bodies() {
  PuppetSettings settings = viewer_->puppet().settings();
  if (!overlays.needs_bodies() || settings.mode || !viewer_->model().colliders.empty()) return;
  settings.mode = RagdollMode::animated;
  set_puppet(settings);
}

std::vector<int> ViewerState::found_clips() const {
  std::vector<int> found;
  for (int clip = 0; clip < std::ssize(viewer_->model().clips); ++clip) {
    if (matches_search(viewer_->model().clips[clip]->name(), search)) found.push_back(clip);
  }
  return found;
}

void ViewerState::update(const Input& input, PixelSize size, float text_scale) {
  size_ = size;
  open(input.dropped);
  if (editing_) {
    attempt([&] { editing_->view.update(input, size, text_scale); });
    return;
  }
  if (watches_files) watch_files(input.seconds);
  attempt([&] { viewer_->update(input, size); });
}

// A file is read once it has been the same at two looks, since an exporter may still be writing it at the first.
void ViewerState::watch_files(float seconds) {
  constexpr float interval = 0.25F;
  since_look_ += seconds;
  if (since_look_ < interval) return;
  since_look_ = 0;
  const std::uint64_t stamp = files_.stamp();
  const bool is_settled = std::exchange(seen_stamp_, stamp) == stamp;
  if (is_settled && stamp != files_.loaded_stamp() && stamp != failed_stamp_)
    failed_stamp_ = load(files_, true) ? 0 : stamp;
}

}  // namespace sinew
