#include "demo/stacks.hpp"

#include <iterator>

namespace sinew {
namespace {

/// Courses of crates, each centred on the one below.
struct Stack {
  int width;   ///< Of the lowest course.
  int height;  ///< In courses.
  int taper;   ///< How many crates fewer each course has.
};

constexpr Stack stacks[] = {{2, 8, 0}, {6, 6, 1}, {1, 7, 0}, {3, 6, 0}, {5, 5, 1}, {2, 7, 0}, {7, 7, 1}};
constexpr Vec4 paints[] = {{0.92F, 0.42F, 0.10F, 1},
                           {0.05F, 0.46F, 0.52F, 1},
                           {0.95F, 0.66F, 0.14F, 1},
                           {0.80F, 0.14F, 0.10F, 1},
                           {0.72F, 0.45F, 0.22F, 1}};
constexpr int stacks_per_row = 5;
constexpr float stack_spacing = 4.4F;

/// Evenly spread over [-0.5, 0.5), and unlike its neighbours: multiples of the golden ratio.
float scatter(std::size_t index) {
  const float multiple = 0.618034F * index;
  return multiple - floor(multiple) - 0.5F;
}

void build(const Stack& stack, Vec3 base, Vec4 paint, std::vector<StackedCrate>& crates) {
  for (int course = 0; course < stack.height; ++course) {
    const int count = stack.width - course * stack.taper;
    for (int crate = 0; crate < count; ++crate) {
      const Vec3 offset{(crate - 0.5F * (count - 1)) * crate_size * 1.1F, (course + 0.5F) * crate_size, 0};
      const Quat turn = to_quat(AxisAngle{y_axis, 0.14F * scatter(crates.size())});
      const float shade = 1 + 0.35F * scatter(3 * crates.size());
      crates.push_back({{base + offset, turn}, to_vec4(xyz(paint) * shade, 1)});
    }
  }
}

}  // namespace

std::vector<StackedCrate> stack_row(int row) {
  std::vector<StackedCrate> crates;
  for (int column = 0; column < stacks_per_row; ++column) {
    const std::size_t number = row * stacks_per_row + column;
    const Vec3 base{(column - 0.5F * (stacks_per_row - 1) + 0.4F * scatter(row)) * stack_spacing, 0, scatter(number)};
    build(stacks[number % std::size(stacks)], base, paints[(number + 2 * row) % std::size(paints)], crates);
  }
  return crates;
}

}  // namespace sinew
