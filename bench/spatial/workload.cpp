#include "spatial/workload.hpp"

#include <bit>
#include <chrono>
#include <cmath>
#include <random>
#include <stdexcept>
#include <vector>

namespace sinew::bench {
namespace {

constexpr float spacing = 2.5F;
constexpr int island_count = 16;
constexpr float max_shift = 0.05F;
constexpr int search_count = 4000;
constexpr int frustum_count = 50;

template <class T>
T checked(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

template <class Work>
double nanoseconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

class Run {
 public:
  Run(const Workload& workload, SpatialIndexKind kind) : index_(checked(SpatialIndex::create({kind}))) {
    const bool has_islands = workload.extent == "islands";
    islands_.resize(has_islands ? island_count : 1);
    for (Vec3& island : islands_) island = signed_vector() * Vec3{1, 0, 1} * (has_islands ? 10'000 : 0);
    const float each = static_cast<float>(workload.count) / static_cast<float>(islands_.size());
    const float width = workload.extent == "flat" ? std::sqrt(each / 2) : std::cbrt(each);
    half_extents_ = Vec3{width, workload.extent == "flat" ? 2 : width, width} * (spacing / 2);

    for (int i = 0; i < workload.count; ++i) {
      const float size = min(1 / std::cbrt(1 - uniform()), workload.spread);
      const Vec3 center = place();
      const Vec3 half = (Vec3{1, 1, 1} + signed_vector() * 0.25F) * (size / 2);
      boxes_.push_back({center - half, center + half});
      shifts_.push_back(uniform() < workload.moving ? signed_vector() * max_shift : Vec3{});
    }
  }

  double build() {
    proxies_.reserve(boxes_.size());
    const double time = nanoseconds_of([&] {
      for (const Aabb& box : boxes_) proxies_.push_back(checked(index_.insert(box, proxies_.size())));
      index_.optimize();
    });
    return time / index_.size();
  }

  /// Moves the boxes that move, and finds all pairs.
  double frames(int count) {
    double time = 0;
    std::vector<ProxyMove> moves;
    for (int frame = 0; frame < count; ++frame, moves.clear()) {
      for (std::size_t i = 0; i < boxes_.size(); ++i) {
        boxes_[i] = {boxes_[i].lower + shifts_[i], boxes_[i].upper + shifts_[i]};
        if (shifts_[i] != Vec3{}) moves.push_back({proxies_[i], boxes_[i]});
      }
      time += nanoseconds_of([&] {
        checked(index_.move(moves));
        index_.find_pairs([&](std::uint64_t a, std::uint64_t b) { checksum_ += a * b + 1; });
      });
    }
    return time / count / index_.size();
  }

  void search_box(const Ray& at) { checked(index_.find_in_box(expand({at.origin, at.origin}, 2), *this)); }
  void search_sphere(const Ray& at) { checked(index_.find_in_sphere(at.origin, 3, *this)); }

  void search_ray(const Ray& ray) {
    float closest = 1;
    checked(index_.cast_ray(ray, [&](std::uint64_t, float fraction) { return closest = fraction; }));
    checksum_ += std::bit_cast<std::uint32_t>(closest);
  }

  void search_nearest(const Ray& at) {
    Neighbor room[8];
    for (const Neighbor& neighbor : checked(index_.find_nearest(at.origin, INFINITY, room))) (*this)(neighbor.value);
  }

  void search_frustum(const Ray& at) {
    const Quat turn = from_rotation_vector(y_axis * at.displacement.x);
    checked(index_.find_in_frustum(checked(make_frustum({.transform = {at.origin, turn}, .far_distance = 25})), *this));
  }

  double searches(void (Run::*search)(const Ray&), int count) {
    std::vector<Ray> rays(count);
    for (Ray& ray : rays) ray = {place(), normalize(signed_vector() * half_extents_) * 50};
    const double time = nanoseconds_of([&] {
      for (const Ray& ray : rays) (this->*search)(ray);
    });
    return time / count;
  }

  bool operator()(std::uint64_t value) {
    checksum_ += value + 1;
    return true;
  }

  std::uint64_t checksum() const { return checksum_; }

 private:
  float uniform() { return static_cast<float>(random_() >> 8) * 0x1p-24F; }
  Vec3 signed_vector() { return {2 * uniform() - 1, 2 * uniform() - 1, 2 * uniform() - 1}; }
  Vec3 place() {
    const Vec3 island = islands_[random_() % islands_.size()];
    return island + signed_vector() * half_extents_;
  }

  std::mt19937 random_{1};
  SpatialIndex index_;
  std::vector<Vec3> islands_;
  Vec3 half_extents_;
  std::vector<Aabb> boxes_;
  std::vector<Vec3> shifts_;
  std::vector<ProxyId> proxies_;
  std::uint64_t checksum_ = 0;
};

}  // namespace

// Searches come after the frames, so they meet an index that has been worn by use.
Measurement measure(const Workload& workload, SpatialIndexKind kind, int frames) {
  Run run(workload, kind);
  return {{run.build(), run.frames(frames), run.searches(&Run::search_box, search_count),
           run.searches(&Run::search_sphere, search_count), run.searches(&Run::search_ray, search_count),
           run.searches(&Run::search_nearest, search_count), run.searches(&Run::search_frustum, frustum_count)},
          run.checksum()};
}

}  // namespace sinew::bench
