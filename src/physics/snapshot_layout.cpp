// What a snapshot holds of each part of a world, in its stored order. What follows from that is left to each part's
// finish_restore(). Stored snapshots must stay readable, so a change here needs a new snapshot_version.
#include "geometry/identity.hpp"
#include "physics/particle_memory.hpp"
#include "physics/particle_sleep.hpp"
#include "physics/simulation.hpp"
#include "physics/snapshot_records.hpp"
#include "physics/snapshot_state.hpp"

namespace sinew {
namespace {

void transfer_shape(StateWriter& archive, const Shape& shape) {
  archive(shape.kind());
  if (const Box* box = shape.box()) return archive(box->half_extents);
  if (const Sphere* sphere = shape.sphere()) return archive(sphere->radius);
  if (const Capsule* capsule = shape.capsule()) return archive(capsule->radius, capsule->half_height);
  if (const Cylinder* cylinder = shape.cylinder()) return archive(cylinder->radius, cylinder->half_height);
  if (const Plane* plane = shape.plane()) return archive(*plane);
  archive(identity_of(shape)->content_hash, shape.scale());
}

template <class Solid, class... Fields>
Shape read_solid(StateReader& archive, Fields... fields) {
  Solid solid;
  archive(solid.*fields...);
  return solid;
}

Shape read_shape(StateReader& archive) {
  using enum ShapeKind;
  ShapeKind kind = sphere;
  archive(kind);
  if (kind == box) return read_solid<Box>(archive, &Box::half_extents);
  if (kind == sphere) return read_solid<Sphere>(archive, &Sphere::radius);
  if (kind == capsule) return read_solid<Capsule>(archive, &Capsule::radius, &Capsule::half_height);
  if (kind == cylinder) return read_solid<Cylinder>(archive, &Cylinder::radius, &Cylinder::half_height);
  if (kind == plane) return read_solid<Plane>(archive, &Plane::normal, &Plane::offset);

  std::uint64_t content_hash = 0;
  Vec3 scale;
  archive(content_hash, scale);
  const SnapshotTables::SharedShape* shared = archive.tables().find(content_hash, kind);
  if (shared == nullptr) {
    archive.fail();
    return {};
  }
  if (kind == hull) return std::static_pointer_cast<const ConvexHull>(shared->object);
  if (kind == mesh) return {std::static_pointer_cast<const TriangleMesh>(shared->object), scale};
  return {std::static_pointer_cast<const HeightField>(shared->object), scale};
}

void transfer_shape(StateReader& archive, Shape& shape) { shape = read_shape(archive); }

void transfer_xyz(auto& archive, auto& a, auto& b) { archive(a.x, a.y, a.z, b.x, b.y, b.z); }

template <class Archive>
void transfer_traits(Archive& archive, auto& traits, Kinship& kinship, MassOverride& mass) {
  auto& response = traits.response;
  auto &linear = response.locks.linear, &angular = response.locks.angular;
  auto flags = static_cast<std::uint8_t>(int{response.is_gyroscopic} | int{kinship.is_mover} << 1 |
                                         int{kinship.is_carried} << 2);
  archive(response.linear_damping, response.angular_damping, response.gravity_scale, linear.x, linear.y, linear.z,
          angular.x, angular.y, angular.z, flags, traits.moments, kinship.family);
  if constexpr (Archive::is_reading) {
    response.is_gyroscopic = (flags & 1) != 0;
    kinship.is_mover = (flags & 2) != 0;
    kinship.is_carried = (flags & 4) != 0;
  }
  if (kinship.family != 0) archive(kinship.member, kinship.ignored);
  transfer_optional(archive, mass.mass);
  transfer_optional(archive, mass.center);
  transfer_optional(archive, mass.inertia);
}

template <class Archive, class Rows>
void transfer_rows(Archive& archive, Rows& rows, std::int32_t body) {
  if constexpr (Archive::is_reading) rows.reset(body);
  auto& pose = rows.poses[body];
  bool is_loaded = rows.masses[body].damping.z > 0;
  archive(pose.center.x, pose.center.y, pose.center.z, pose.rotation, is_loaded);
  transfer_xyz(archive, rows.velocities[body].linear, rows.velocities[body].angular);
  if (!is_loaded) return;
  LoadRow load = rows.loads[body];
  transfer_xyz(archive, load.force, load.torque);
  if constexpr (Archive::is_reading) {
    rows.loads.edit(body) = load;
    rows.masses[body].damping.z = 1;
  }
}

void transfer_color(auto& archive, auto& color) {
  transfer_lanes(archive, color.contacts);
  color.joints.for_each([&](auto& joints) { transfer_lanes(archive, joints); });
}

void transfer_load(auto& archive, IsOneOf<ParticleMemory::PairLoad> auto& load) { archive(load.partner, load.force); }
void transfer_load(auto& archive, IsOneOf<ParticleMemory::ShapeLoad> auto& load) {
  archive(load.collider, load.normal, load.force);
}

// Which chunk a particle's loads are in is left out, since it changes nothing.
void transfer_loads(StateWriter& archive, const Particles& particles) {
  const auto write = [&](auto loads) {
    archive.count(loads.size(), 0);
    for (const auto& load : loads) transfer_load(archive, load);
  };
  for (const MemoryRun& run : particles.store().columns().memories) {
    archive(run.has_stayed);
    write(particles.memory().pairs(run));
    write(particles.memory().shapes(run));
  }
}

void transfer_loads(StateReader& archive, Particles& particles) {
  const auto read = [&](auto& loads, std::uint32_t& first, std::uint32_t& count) {
    first = static_cast<std::uint32_t>(loads.size());
    count = archive.count(0, sizeof loads[0]);
    for (std::uint32_t i = 0; i < count; ++i) transfer_load(archive, loads.emplace_back());
  };
  ParticleMemory::Chunk& shelf = particles.memory().restart();
  for (MemoryRun& run : particles.store().columns().memories) {
    run.chunk = ParticleMemory::shelf;
    archive(run.has_stayed);
    read(shelf.pairs, run.first_pair, run.pair_count);
    read(shelf.shapes, run.first_shape, run.shape_count);
  }
}

}  // namespace

/// A hash leaves out events, and what a step changes even if nothing moves or no time passes.
struct SnapshotLayout {
  static void world(auto& archive, auto& all) {
    auto& def = all.def_;
    archive(def.gravity, def.substeps, def.overlap_removal, def.sleep_speed, def.min_hit_speed,
            all.last_substep_duration_);
    bodies(archive, all.bodies_);
    colliders(archive, all.bodies_);
    sleep(archive, all.sleep_, all.bodies_);
    broad_phase(archive, all.broad_phase_, all.bodies_);
    links(archive, all.graph_, all.narrow_phase_, all.bodies_);
    lanes(archive, all.graph_);
    joints(archive, all.joints_);
    if (!archive.is_hashing()) overlaps(archive, all.sensors_.overlaps_);
    particles(archive, all.particles_.store());
    transfer_loads(archive, all.particles_);
    particle_clocks(archive, all.particles_);
    particle_links(archive, all.particles_.links());
    generators(archive, all.generators_);
    if (archive.is_hashing()) return;

    archive(all.sleep_.time_since_review_);
    for (auto* list :
         {&all.broad_phase_.queue_, &all.graph_.disturbed_, &all.narrow_phase_.doubted_, &all.sensors_.edited_}) {
      transfer_list(archive, *list);
    }
    transfer_events(archive, all.sensors_.coming_);
    transfer(archive, all.coming_events_);
    transfer(archive, all.events_);
  }

  template <class Archive>
  static void bodies(Archive& archive, auto& all) {
    transfer_slots(archive, all.bodies_, [&](std::int32_t index, auto& body) {
      archive(body.type, body.is_continuous, body.is_enabled, body.mass, body.reach, body.mass_frame,
              body.first_collider);
      transfer_user_value(archive, body.user_value);
      grow_to(all.traits_, all.bodies_.slot_count());
      Kinship kinship = Archive::is_reading ? Kinship{} : all.kinship(index);
      MassOverride mass = all.mass_override(index);
      transfer_traits(archive, all.traits_[index], kinship, mass);
      if constexpr (Archive::is_reading) {
        all.set_kinship(index, kinship);
        all.keep_mass_override(index, mass);
      }
      transfer_rows(archive, all.rows_, index);
    });
    const std::uint32_t count = archive.count(all.moving_count_, sizeof(std::int32_t));
    if constexpr (Archive::is_reading) {
      all.moving_count_ = static_cast<int>(count);
      all.moving_.assign(std::size_t{(count + block_width - 1) / block_width} * block_width, nobody);
    }
    for (std::uint32_t place = 0; place < count; ++place) archive(all.moving_[place]);
  }

  template <class Archive>
  static void colliders(Archive& archive, auto& all) {
    transfer_slots(archive, all.colliders_, [&](std::int32_t index, auto& collider) {
      RigidTransform offset = all.offset(index);
      archive(collider.body, collider.next, collider.group, collider.layers, collider.mask, collider.is_sensor,
              collider.has_contact_hook, collider.friction_rule, collider.restitution_rule, collider.friction,
              collider.restitution, collider.rolling_friction, collider.density, offset);
      if constexpr (Archive::is_reading) all.keep_offset(index, offset);
      transfer_user_value(archive, collider.user_value);
      transfer_shape(archive, collider.shape);
    });
  }

  static void sleep(auto& archive, auto& all, const Bodies& bodies) {
    grow_to(all.rests_, bodies.ids().slot_count());
    for_each_live(bodies.ids(), [&](std::int32_t body) {
      auto& rest = all.rests_[body];
      archive(rest.pose, rest.still_time, rest.can_sleep);
    });
  }

  // The indexes hear only of the boxes that differ, which after a short rollback are few.
  template <class Archive>
  static void broad_phase(Archive& archive, auto& all, const Bodies& bodies) {
    grow_to(all.entries_, bodies.colliders().slot_count());
    for_each_live(bodies.colliders(), [&](std::int32_t collider) {
      const auto body = static_cast<std::uint32_t>(bodies.colliders()[collider].body);
      if (body >= bodies.ids().slot_count() || !bodies.ids().is_live(body) || !bodies.ids()[body].is_enabled) return;
      auto& entry = all.entries_[collider];
      const Aabb before = entry.bounds;
      archive(entry.bounds, entry.tight);
      if constexpr (Archive::is_reading) entry.is_outgrown = entry.bounds != before;
    });
  }

  template <class Archive>
  static void links(Archive& archive, auto& graph, auto& narrow_phase, const Bodies& bodies) {
    grow_to(graph.nodes_, bodies.ids().slot_count());
    for_each_live(bodies.ids(), [&](std::int32_t body) { archive(graph.nodes_[body].first_link); });
    archive(graph.first_unused_link_);
    std::size_t index = 0;
    transfer_list(archive, graph.links_, sizeof(std::int32_t) + 1, [&](auto& link) {
      if constexpr (Archive::is_reading) link = {};
      const std::size_t own = index++;
      archive(link.kind, link.place);
      if (link.kind == LinkKind::unused) return;
      auto& [a, b] = link.ends;
      archive(a.body, a.previous, a.next, b.body, b.previous, b.next, link.color, link.is_shelved);
      if (link.kind == LinkKind::joint) return archive(link.joint, link.layout);
      if constexpr (Archive::is_reading) narrow_phase.pairs_.edit(own);
      auto& pair = narrow_phase.pairs_[own];
      bool has_triangles = pair.has_triangles, is_hooked = pair.is_hooked;
      archive(pair.colliders.a, pair.colliders.b, pair.cache.axis, pair.cache.points, pair.cache.normal, pair.features,
              pair.head, pair.next_patch, has_triangles, is_hooked, pair.is_dropped, pair.is_touching);
      if constexpr (Archive::is_reading) {
        pair.has_triangles = has_triangles;
        pair.is_hooked = is_hooked;
      }
    });
  }

  template <class Archive>
  static void lanes(Archive& archive, auto& graph) {
    transfer_lanes(archive, graph.nearby_);
    transfer_lanes(archive, graph.shelved_nearby_);
    transfer_color(archive, graph.shelf_);
    const std::uint32_t count = archive.count(graph.color_count_, 3 * sizeof(std::uint32_t));
    if constexpr (Archive::is_reading) {
      graph.color_count_ = static_cast<int>(count);
      while (graph.colors_.size() < count) graph.colors_.emplace_back(graph.pools_);
    }
    for (auto& color : graph.colors()) transfer_color(archive, color);
  }

  template <class Archive>
  static void joints(Archive& archive, auto& all) {
    if constexpr (Archive::is_reading) {
      for_each_live(all.joints_, [&](std::int32_t joint) { all.joints_[joint].kind.clear(all.kinds_); });
    }
    archive(all.ground_);
    transfer_slots(archive, all.joints_, [&](std::int32_t /*index*/, auto& joint) {
      archive(joint.link, joint.body_a, joint.body_b, joint.frames.on_a, joint.frames.on_b, joint.strength.force,
              joint.strength.torque, joint.bodies_collide);
      transfer_user_value(archive, joint.user_value);
      JointKind kind = joint.kind.unpacked();
      transfer_variant(archive, kind, [&](auto& alternative) { transfer(archive, alternative); });
      if constexpr (Archive::is_reading) joint.kind.assign(kind, all.kinds_);
    });
  }

  static void overlaps(StateWriter& archive, const auto& all) {
    archive.count(all.size() / 2, sizeof(ColliderPair));
    for (const auto& [a, b] : all) {
      if (a < b) archive(a, b);
    }
  }

  static void overlaps(StateReader& archive, auto& all) {
    all.clear();
    for (std::uint32_t left = archive.count(0, sizeof(ColliderPair)); left > 0; --left) {
      ColliderPair pair;
      archive(pair.a, pair.b);
      all.insert({{pair.a, pair.b}, {pair.b, pair.a}});
    }
  }

  template <class Archive>
  static void particles(Archive& archive, auto& store) {
    transfer_slots(archive, store.places_, [&](std::int32_t /*index*/, auto& place) { archive(place); });
    auto& columns = store.columns_;
    const std::uint32_t count = archive.count(store.size(), sizeof(ParticleTraits));
    if constexpr (Archive::is_reading) store.resize(count);
    for (std::uint32_t place = 0; place < count; ++place) {
      auto& traits = columns.traits[place];
      archive(columns.ids[place], columns.positions[place], columns.velocities[place], columns.forces[place],
              traits.mass, traits.inverse_mass, traits.radius, traits.friction, traits.restitution, traits.damping,
              traits.gravity_scale, traits.group, traits.layers, traits.mask);
      transfer_user_value(archive, traits.user_value);
      archive(columns.rests[place].still_time, columns.rests[place].next, columns.rests[place].force);
    }
  }

  // They have not started in a world that never had a particle.
  template <class Archive>
  static void particle_clocks(Archive& archive, auto& all) {
    if constexpr (Archive::is_reading) all.last_duration_ = all.sleep().time_since_review_ = 0;
    if (all.store().ids().slot_count() > 0) archive(all.last_duration_, all.sleep().time_since_review_);
  }

  static void particle_links(auto& archive, auto& all) {
    transfer_slots(archive, all.links_, [&](std::int32_t index, auto& link) {
      auto& def = link.def;
      grow_to(all.terms_, all.links_.slot_count());
      archive(def.kind, def.particle, def.other, def.body, def.anchor, def.restitution, link.last_anchor,
              all.terms_[index].tension);
      transfer_optional(archive, def.length);
    });
  }

  // A custom force whose target has gone gets no generator. The game may have destroyed it, and no step will call it.
  template <class Archive>
  static void generators(Archive& archive, auto& all) {
    transfer_slots(archive, all.generators_, [&](std::int32_t /*index*/, auto& generator) {
      if constexpr (Archive::is_reading) generator.def = {};
      transfer_variant(archive, generator.def, [&](auto& def) { transfer(archive, def); });
      archive(generator.span, generator.was_taut);
    });
    if constexpr (Archive::is_reading) {
      for (const SnapshotTables::Generator& listed : archive.tables().generators) {
        auto* generator = all.generators_.find(listed.force);
        auto* custom = generator != nullptr ? std::get_if<CustomForceDef>(&generator->def) : nullptr;
        if (custom == nullptr) return archive.fail();
        custom->generator = listed.object;
      }
    }
  }
};

void write_state(const Simulation& simulation, ByteWriter& writer) {
  StateWriter archive(&writer);
  SnapshotLayout::world(archive, simulation);
  archive.flush();
}

std::uint64_t hash_state(const Simulation& simulation) {
  StateWriter archive(nullptr);
  SnapshotLayout::world(archive, simulation);
  return archive.flush();
}

bool read_state(Simulation& simulation, std::span<const std::byte> bytes, const SnapshotTables& tables) {
  StateReader archive(bytes, tables);
  SnapshotLayout::world(archive, simulation);
  return archive.is_complete();
}

}  // namespace sinew
