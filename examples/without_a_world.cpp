// A spatial index finds which balls may touch, and find_contact() which of those do. Neither needs a physics world.
#include <array>
#include <cstdio>

#include "sinew/collision/shape_contact.hpp"
#include "sinew/spatial/spatial_index.hpp"

namespace {

sinew::Result<void> report_contacts() {
  const sinew::Shape ball = sinew::Sphere{1};
  const std::array<sinew::Vec3, 4> places{{{0, 0, 0}, {1.5F, 0, 0}, {-1.8F, 1.8F, 0}, {9, 0, 0}}};
  auto index = sinew::SpatialIndex::create();
  if (!index) return index.error();
  for (std::size_t each = 0; each < places.size(); ++each) {
    const sinew::Vec3 reach{1, 1, 1};
    if (const auto proxy = index->insert({places[each] - reach, places[each] + reach}, each); !proxy)
      return proxy.error();
  }

  index->find_pairs([&](std::uint64_t first, std::uint64_t second) {
    const auto contact = sinew::find_contact(ball, {.position = places[first]}, ball, {.position = places[second]});
    if (contact && *contact) std::printf("Two balls overlap by %.2f m.\n", (*contact)->depth);
  });
  return {};
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): results are tested before use.
  const sinew::Result<void> status = report_contacts();
  if (!status) std::fprintf(stderr, "%s\n", status.error().message.c_str());
  return status ? 0 : 1;
}
