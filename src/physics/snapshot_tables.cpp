#include "physics/snapshot_tables.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "core/errors.hpp"
#include "core/snapshot_access.hpp"
#include "geometry/identity.hpp"
#include "physics/simulation.hpp"
#include "physics/snapshot_archives.hpp"
#include "sinew/geometry/convex_hull.hpp"

namespace sinew {
namespace {

Error damaged_table() {
  return make_error(ErrorCode::malformed, "the snapshot is damaged: its list of shapes or generators makes no sense");
}

std::string hexadecimal(std::uint64_t value) {
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[value >> shift & 15];
  return digits;
}

/// The shapes that a snapshot from another process can be given.
class KnownShapes {
 public:
  void add(const Shape& shape) {
    if (shape.hull() == nullptr && shape.mesh() == nullptr && shape.height_field() == nullptr) return;
    shapes_.try_emplace({identity_of(shape)->content_hash, shape.kind()}, shape);
  }

  /// A hull that is not known is built from its vertices.
  Result<std::shared_ptr<const void>> find(std::uint64_t hash, ShapeKind kind, std::span<const std::byte> vertices) {
    if (!shapes_.contains({hash, kind}) && kind == ShapeKind::hull && !vertices.empty()) {
      std::vector<Vec3> points(vertices.size() / sizeof(Vec3));
      std::memcpy(points.data(), vertices.data(), vertices.size());
      if (const auto hull = ConvexHull::create(points, {max_hull_vertices})) add(*hull);
    }
    if (const auto found = shapes_.find({hash, kind}); found != shapes_.end()) {
      return identity_of(found->second)->owner.lock();
    }
    const char* name = kind == ShapeKind::hull ? "hull" : kind == ShapeKind::mesh ? "mesh" : "height field";
    return make_error(ErrorCode::not_found, "the snapshot needs a ", name, " with the content hash ", hexadecimal(hash),
                      ", which the world does not have. Offer it among the `shapes` of the restore.");
  }

 private:
  std::map<std::pair<std::uint64_t, ShapeKind>, Shape> shapes_;
};

/// The game's choice comes first, then the very object that was saved, then one that the world has.
ForceGenerator* find_generator(ForceId force, std::string_view name, ForceGenerator* saved, const Generators& own,
                               std::span<ForceGenerator* const> offered) {
  for (ForceGenerator* generator : offered) {
    if (generator != nullptr && !name.empty() && generator->name() == name) return generator;
  }
  if (saved != nullptr) return saved;
  ForceGenerator* found = nullptr;
  own.for_each_custom([&](ForceId id, ForceGenerator& generator) {
    if (generator.name() == name && (id == force || (found == nullptr && !name.empty()))) found = &generator;
  });
  return found;
}

Error missing_generator(ForceId force, std::string_view name) {
  if (name.empty()) {
    return make_error(ErrorCode::not_found, "the snapshot needs the generator of force ", force.index,
                      ", which has no name to find it by. Give it a name(), and offer it to the restore.");
  }
  return make_error(ErrorCode::not_found, "the snapshot needs the force generator \"", name,
                    "\", which the world does not have. Offer it among the `generators` of the restore.");
}

}  // namespace

void SnapshotTables::list_users(const Bodies& bodies) {
  users_.clear();
  for_each_live(bodies.colliders(), [&](std::int32_t collider) {
    const Identity* identity = identity_of(bodies.colliders()[collider].shape);
    if (identity == nullptr || (!users_.empty() && users_.back().content_hash == identity->content_hash)) return;
    users_.push_back({identity->content_hash, collider});
  });
  std::ranges::sort(users_, {}, &User::content_hash);
  const auto is_same = [](const User& a, const User& b) { return a.content_hash == b.content_hash; };
  users_.erase(std::unique(users_.begin(), users_.end(), is_same), users_.end());
}

void SnapshotTables::write(const Simulation& simulation, SnapshotWriter& writer) {
  const std::lock_guard lock(mutex_);
  list_users(simulation.bodies());
  const std::size_t shape_section = writer.begin_section();
  for (const User& user : users_) {
    const Shape& shape = simulation.bodies().colliders()[user.collider].shape;
    writer.write(user.content_hash);
    writer.write(shape.kind());
    writer.write(writer.keep(identity_of(shape)->owner.lock()));
    writer.write_array(shape.hull() != nullptr ? shape.hull()->vertices() : std::span<const Vec3>());
  }
  writer.end_section(shape_section);

  const std::size_t generator_section = writer.begin_section();
  simulation.generators().for_each_custom([&](ForceId force, ForceGenerator& generator) {
    writer.write(force);
    writer.write(writer.keep(generator.whereabouts_));
    writer.write_string(generator.name());
    const std::size_t state = writer.begin_section();
    generator.save_state(writer);
    writer.end_section(state);
  });
  writer.end_section(generator_section);
}

std::uint64_t SnapshotTables::hash_generators(const Generators& all, std::uint64_t seed) {
  const std::lock_guard lock(mutex_);
  generator_states_.clear();
  ByteWriter writer(generator_states_);
  all.for_each_custom([&](ForceId /*force*/, ForceGenerator& generator) {
    writer.write_string(generator.name());
    generator.save_state(writer);
  });
  return hash_bytes(generator_states_, seed);
}

Result<void> SnapshotTables::read(SnapshotReader& reader, const Simulation& simulation, const WorldRestoreDef& def) {
  SINEW_TRY(read_shapes(reader, simulation.bodies(), def.shapes));
  return read_generators(reader, simulation.generators(), def.generators);
}

Result<void> SnapshotTables::read_shapes(SnapshotReader& reader, const Bodies& bodies, std::span<const Shape> offered) {
  ByteReader list(reader.read_section());
  KnownShapes known;
  if (!reader.is_local()) {
    for (const Shape& shape : offered) known.add(shape);
    for_each_live(bodies.colliders(), [&](std::int32_t collider) { known.add(bodies.colliders()[collider].shape); });
  }
  while (list.remaining() > 0) {
    SharedShape shape{list.read<std::uint64_t>(), list.read<ShapeKind>(),
                      reader.kept<const void>(list.read<std::uint32_t>())};
    const std::span<const std::byte> vertices =
        list.read_bytes(std::uint64_t{list.read<std::uint32_t>()} * sizeof(Vec3));
    const bool is_in_order = shapes.empty() || shapes.back().content_hash < shape.content_hash;
    if (!list.ok() || !is_in_order || shape.kind < ShapeKind::hull || shape.kind > ShapeKind::height_field) {
      return damaged_table();
    }
    if (shape.object == nullptr) {
      SINEW_ASSIGN(shape.object, known.find(shape.content_hash, shape.kind, vertices));
    }
    shapes.push_back(std::move(shape));
  }
  return {};
}

Result<void> SnapshotTables::read_generators(SnapshotReader& reader, const Generators& own,
                                             std::span<ForceGenerator* const> offered) {
  ByteReader list(reader.read_section());
  while (list.remaining() > 0) {
    const auto force = list.read<ForceId>();
    const std::shared_ptr<ForceGenerator*> saved = reader.kept<ForceGenerator*>(list.read<std::uint32_t>());
    const std::span<const std::byte> letters = list.read_bytes(list.read<std::uint32_t>());
    const std::span<const std::byte> state = list.read_bytes(list.read<std::uint32_t>());
    if (!list.ok()) return damaged_table();
    const std::string_view name(reinterpret_cast<const char*>(letters.data()), letters.size());
    ForceGenerator* const object = find_generator(force, name, saved ? *saved : nullptr, own, offered);
    if (object == nullptr) return missing_generator(force, name);
    generators.push_back({force, object, state});
  }
  return {};
}

const SnapshotTables::SharedShape* SnapshotTables::find(std::uint64_t content_hash, ShapeKind kind) const {
  const auto found = std::ranges::lower_bound(shapes, content_hash, {}, &SharedShape::content_hash);
  return found != shapes.end() && found->content_hash == content_hash && found->kind == kind ? &*found : nullptr;
}

}  // namespace sinew
