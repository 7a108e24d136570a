#include "sinew/asset/library.hpp"

#include <algorithm>
#include <atomic>
#include <functional>

#include "asset/library/landing_log.hpp"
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

  LoadRequest request;  // With no id, for reload_changed().
  std::uint64_t fingerprint = 0;
  std::optional<std::uint64_t> landing_tick;  // The request's, or the one on which it landed before a rewind.
  std::uint64_t earliest_tick = 0;
  bool only_warms_cache = false;
  std::function<Outcome()> fetch;
  std::atomic<bool> is_done = false;
  Outcome outcome;  // Whoever runs the load owns it until is_done is set.
};

}  // namespace

struct Library::State {
  explicit State(const LibraryDef& def) : store(def), has_budget(def.clip_budget != 0), queue(def.own_thread) {}

  LoadId ask(const ClipAddress& address, const LoadDef& def, bool is_prefab) {
    const LoadId id{static_cast<std::uint32_t>(request_count), static_cast<std::uint32_t>(request_count >> 32) + 1};
    ++request_count;
    add_load({id, next_tick, def, is_prefab, address}, std::nullopt);
    return id;
  }

  void add_load(const LoadRequest& request, std::optional<std::uint64_t> tick_if_unknown) {
    const auto& load = pending.emplace_back(std::make_shared<Load>());
    load->request = request;
    load->fingerprint = LandingLog::fingerprint_of(request);
    load->landing_tick = tick_if_unknown;
    if (const LandingLog::Note* note = log.find(request.id, load->fingerprint)) {
      load->landing_tick = note->has_landed ? std::optional(note->tick) : std::nullopt;
      load->earliest_tick = note->tick;
    }
    if (request.def.landing_tick) load->landing_tick = request.def.landing_tick;

    Landing resident;
    const ClipAddress& address = load->request.address;
    if (request.is_prefab) {
      load->fetch = [this, &address] { return outcome_of(store.prefab(address.file), &Landing::prefab); };
      resident.prefab = store.resident_prefab(address.file);
    } else {
      load->fetch = [this, &address] { return outcome_of(store.clip(address), &Landing::clip); };
      load->only_warms_cache = load->landing_tick && has_budget;
      if (!load->only_warms_cache) resident.clip = store.resident_clip(address);
    }
    if (resident.prefab || resident.clip) {
      load->finish({std::move(resident)});
    } else {
      queue.add(load);
    }
  }

  // Ticks that have run without this load must do so again.
  void note_waiting(Load& load) {
    load.earliest_tick = std::max(load.earliest_tick, next_tick);
    if (load.request.id && !load.landing_tick) log.note(load.request.id, {load.fingerprint, load.earliest_tick});
  }

  auto find(LoadId id) const {
    return id ? std::ranges::find(pending, id, [](const auto& load) { return load->request.id; }) : pending.end();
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
  std::uint64_t next_tick = 0;
  LandingLog log;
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
  return state_->ask({.file = path}, def, true);
}

LoadId Library::request_clip(const ClipAddress& address, const LoadDef& def) {
  return state_->ask(address, def, false);
}

bool Library::is_pending(LoadId load) const { return state_->find(load) != state_->pending.end(); }

Result<void> Library::cancel(LoadId load) {
  if (!is_pending(load)) {
    return make_error(ErrorCode::stale_id, "the load has landed, was cancelled, or was never asked for");
  }
  const auto found = state_->find(load);
  state_->note_waiting(**found);
  state_->pending.erase(found);
  return {};
}

void Library::reload_changed() {
  if (std::ranges::any_of(state_->pending, [](const auto& load) { return !load->request.id; })) return;
  const auto& load = state_->pending.emplace_back(std::make_shared<Load>());
  load->fetch = [&store = state_->store] { return store.reload_changed(); };
  state_->queue.add(load);
}

std::vector<Landing> Library::land(std::uint64_t tick) {
  std::vector<Landing> landings;
  for (std::shared_ptr<Load>& load : state_->pending) {
    const bool is_due =
        load->landing_tick ? tick >= *load->landing_tick : tick >= load->earliest_tick && load->is_done.load();
    if (!is_due) continue;
    if (load->request.id) state_->log.note(load->request.id, {load->fingerprint, tick, true});
    for (Landing& landing : state_->take_outcome(*load)) {
      landing.id = load->request.id;
      landing.tick = tick;
      landings.push_back(std::move(landing));
    }
    load = nullptr;
  }
  std::erase(state_->pending, nullptr);
  state_->next_tick = tick + 1;
  return landings;
}

bool Library::work() { return state_->queue.run_next(); }

void Library::evict_unused() { state_->store.clips().evict_unused(); }

LibraryUsage Library::usage() const { return state_->store.clips().usage(); }

bool LibraryAccess::visit_origin(const Library& library, const void* asset,
                                 FunctionRef<void(const AssetOrigin&)> visit) {
  const Store& store = library.state_->store;
  return store.clips().visit_origin(asset, visit) || store.prefabs().visit_origin(asset, visit);
}

std::uint64_t LibraryAccess::request_count(const Library& library) { return library.state_->request_count; }

void LibraryAccess::visit_pending(const Library& library, FunctionRef<void(const LoadRequest&)> visit) {
  for (const std::shared_ptr<Load>& load : library.state_->pending) {
    if (load->request.id) visit(load->request);
  }
}

// A load that is pending at both moments goes on, or a rollback in every frame would never let it finish.
void LibraryAccess::rewind(Library& library, std::uint64_t request_count, std::uint64_t next_tick,
                           std::span<const LoadRequest> pending) {
  Library::State& state = *library.state_;
  std::vector<std::shared_ptr<Load>> before = std::exchange(state.pending, {});
  for (const std::shared_ptr<Load>& load : before) {
    if (load->request.id) {
      state.note_waiting(*load);
    } else {
      state.pending.push_back(load);
    }
  }
  for (const LoadRequest& request : pending) {
    const std::uint64_t fingerprint = LandingLog::fingerprint_of(request);
    const auto same = std::ranges::find(before, fingerprint, [](const auto& load) { return load->fingerprint; });
    if (same != before.end()) {
      state.pending.push_back(*same);
    } else {
      state.add_load(request, next_tick);
    }
  }
  state.request_count = request_count;
  state.next_tick = next_tick;
}

void LibraryAccess::allow_overdraft(Library& library, bool is_allowed) {
  library.state_->store.clips().allow_overdraft(is_allowed);
}

}  // namespace sinew
