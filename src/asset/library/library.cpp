#include "sinew/asset/library.hpp"

#include <algorithm>
#include <atomic>
#include <functional>

#include "asset/library/store.hpp"
#include "asset/library/work_queue.hpp"

namespace sinew {
namespace {

using Outcome = std::vector<Landing>;

template <class Asset>
Outcome outcome_of(const Result<std::shared_ptr<const Asset>>& loaded, std::shared_ptr<const Asset> Landing::*asset) {
  Outcome outcome(1);
  if (loaded) {
    outcome.front().*asset = *loaded;
  } else {
    outcome.front().error = loaded.error();
  }
  return outcome;
}

bool lacked_room(const Outcome& outcome) {
  return outcome.front().error && outcome.front().error->code == ErrorCode::limit_exceeded;
}

struct Load final : WorkQueue::Task {
  void run() override {
    Outcome loaded = fetch();
    // A replay must not run out of room where the recording did not, so it holds nothing ahead of its tick.
    if (only_warms_cache || (landing_tick && lacked_room(loaded))) return;
    finish(std::move(loaded));
  }

  void finish(Outcome loaded) {
    outcome = std::move(loaded);
    is_done.store(true, std::memory_order_release);
  }

  LoadId id;
  std::optional<std::uint64_t> landing_tick;
  bool only_warms_cache = false;
  std::function<Outcome()> fetch;
  std::atomic<bool> is_done = false;
  Outcome outcome;  // Whoever runs the load owns it until is_done is set.
};

}  // namespace

struct Library::State {
  explicit State(const LibraryDef& def) : store(def), has_budget(def.clip_budget != 0), queue(def.own_thread) {}

  std::shared_ptr<Load> add_load(const LoadDef& def, std::function<Outcome()> fetch) {
    auto load = std::make_shared<Load>();
    load->id = {static_cast<std::uint32_t>(request_count), static_cast<std::uint32_t>(request_count >> 32) + 1};
    load->landing_tick = def.landing_tick;
    load->fetch = std::move(fetch);
    ++request_count;
    pending.push_back(load);
    return load;
  }

  auto find(LoadId id) const {
    return id ? std::ranges::find(pending, id, [](const auto& load) { return load->id; }) : pending.end();
  }

  Outcome take_outcome(Load& load) {
    if (load.is_done.load(std::memory_order_acquire)) return std::move(load.outcome);
    Outcome outcome = load.fetch();
    if (!lacked_room(outcome)) return outcome;
    const auto paused = queue.pause();  // The room may be taken by a clip that is only passing through.
    return load.fetch();
  }

  Store store;
  bool has_budget;
  std::uint64_t request_count = 0;
  std::vector<std::shared_ptr<Load>> pending;  // In the order of asking.
  WorkQueue queue;                             // Last, so that its thread stops first.
};

Library::Library(const LibraryDef& def) : state_(std::make_unique<State>(def)) {}
Library::Library(Library&& other) noexcept = default;
Library& Library::operator=(Library&& other) noexcept = default;
Library::~Library() = default;

Result<std::shared_ptr<const Prefab>> Library::prefab(const std::filesystem::path& path) {
  return state_->store.prefab(path);
}

Result<std::shared_ptr<const Clip>> Library::clip(const ClipAddress& address) { return state_->store.clip(address); }

LoadId Library::request_prefab(const std::filesystem::path& path, const LoadDef& def) {
  Store& store = state_->store;
  const auto load = state_->add_load(def, [&store, path] { return outcome_of(store.prefab(path), &Landing::prefab); });
  if (auto resident = store.resident_prefab(path)) {
    load->finish({{.prefab = std::move(resident)}});
  } else {
    state_->queue.add(load);
  }
  return load->id;
}

LoadId Library::request_clip(const ClipAddress& address, const LoadDef& def) {
  Store& store = state_->store;
  const auto load =
      state_->add_load(def, [&store, address] { return outcome_of(store.clip(address), &Landing::clip); });
  load->only_warms_cache = def.landing_tick && state_->has_budget;
  if (SharedClip resident = load->only_warms_cache ? nullptr : store.resident_clip(address)) {
    load->finish({{.clip = std::move(resident)}});
  } else {
    state_->queue.add(load);
  }
  return load->id;
}

bool Library::is_pending(LoadId load) const { return state_->find(load) != state_->pending.end(); }

Result<void> Library::cancel(LoadId load) {
  if (!is_pending(load)) {
    return make_error(ErrorCode::stale_id, "the load has landed, was cancelled, or was never asked for");
  }
  state_->pending.erase(state_->find(load));
  return {};
}

void Library::reload_changed() {
  if (std::ranges::any_of(state_->pending, [](const auto& load) { return !load->id; })) return;
  const auto& load = state_->pending.emplace_back(std::make_shared<Load>());
  load->fetch = [&store = state_->store] { return store.reload_changed(); };
  state_->queue.add(load);
}

std::vector<Landing> Library::land(std::uint64_t tick) {
  std::vector<Landing> landings;
  for (std::shared_ptr<Load>& load : state_->pending) {
    const bool is_due = load->landing_tick ? tick >= *load->landing_tick : load->is_done.load();
    if (!is_due) continue;
    for (Landing& landing : state_->take_outcome(*load)) {
      landing.id = load->id;
      landing.tick = tick;
      landings.push_back(std::move(landing));
    }
    load = nullptr;
  }
  std::erase(state_->pending, nullptr);
  return landings;
}

bool Library::work() { return state_->queue.run_next(); }

void Library::evict_unused() { state_->store.clips().evict_unused(); }

LibraryUsage Library::usage() const { return state_->store.clips().usage(); }

}  // namespace sinew
