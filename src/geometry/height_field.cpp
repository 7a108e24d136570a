#include "sinew/geometry/height_field.hpp"

#include <algorithm>
#include <utility>

#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "geometry/triangle_source.hpp"

namespace sinew {
namespace {

struct Step {
  int column;
  int row;
};

// For each half of a cell: the samples at its corners, and the cells whose other half lies beyond its edges.
constexpr Step corner_steps[2][3] = {{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}};
constexpr Step neighbour_steps[2][3] = {{{-1, 0}, {0, 1}, {0, 0}}, {{0, 0}, {1, 0}, {0, -1}}};

constexpr int edge_shift(int half, int edge) { return 6 * half + 2 * edge; }
constexpr std::uint32_t tile_at(int column, int row) { return static_cast<std::uint32_t>(row << 16 | column); }

Result<void> check_side(std::string_view name, int samples, float spacing) {
  if (samples < 2 || samples > max_height_field_side) {
    return make_error(samples < 2 ? ErrorCode::invalid_argument : ErrorCode::limit_exceeded, "the height field has ",
                      samples, " ", name, ", but must have from 2 to ", max_height_field_side);
  }
  const float widest = max_shape_size / static_cast<float>(samples - 1);
  if (spacing >= min_shape_size && spacing <= widest) return {};
  return make_error(ErrorCode::invalid_argument, "the spacing of the height field's ", name, " is ", spacing,
                    ", but must be from ", min_shape_size, " to ", widest);
}

Result<void> check_field(const HeightFieldDef& def) {
  SINEW_TRY(check_side("columns", def.columns, def.spacing.x));
  SINEW_TRY(check_side("rows", def.rows, def.spacing.y));
  if (std::cmp_not_equal(def.heights.size(), def.columns * def.rows)) {
    return make_error(ErrorCode::invalid_argument, "the height field has ", def.heights.size(), " heights, but ",
                      def.columns, " columns and ", def.rows, " rows need ", def.columns * def.rows);
  }
  for (std::size_t i = 0; i < def.heights.size(); ++i) {
    if (abs(def.heights[i]) <= max_shape_size) continue;
    return make_error(ErrorCode::invalid_argument, "height ", i, " is ", def.heights[i], ", but must be a number from ",
                      -max_shape_size, " to ", max_shape_size);
  }
  const int cell_count = (def.columns - 1) * (def.rows - 1);
  for (const std::uint32_t hole : def.holes) {
    if (std::cmp_less(hole, cell_count)) continue;
    return make_error(ErrorCode::invalid_argument, "the hole ", hole, " is out of range for a height field of ",
                      cell_count, " cells");
  }
  return {};
}

template <int half>
Triangle half_of_cell(const HeightGrid& grid, int column, int row) {
  const int cell = row * (grid.columns - 1) + column;
  const auto corner = [&](Step step) {
    const int x = column + step.column, z = row + step.row;
    return Vec3{static_cast<float>(x) * grid.spacing.x, grid.heights[z * grid.columns + x],
                static_cast<float>(z) * grid.spacing.y};
  };
  const auto edge = [&](int i) { return static_cast<EdgeKind>(grid.cells[cell].edges >> edge_shift(half, i) & 3); };
  return {{corner(corner_steps[half][0]), corner(corner_steps[half][1]), corner(corner_steps[half][2])},
          static_cast<std::uint32_t>(2 * cell + half),
          {edge(0), edge(1), edge(2)}};
}

Triangle half_of_cell(const HeightGrid& grid, int column, int row, int half) {
  return half == 0 ? half_of_cell<0>(grid, column, row) : half_of_cell<1>(grid, column, row);
}

void classify_edges(HeightGrid& grid, int column, int row) {
  unsigned edges = 0;
  for (int half = 0; half < 2; ++half) {
    const Triangle own = half_of_cell(grid, column, row, half);
    const Vec3 normal = normal_of(own);
    for (int edge = 0; edge < 3; ++edge) {
      const Step step = neighbour_steps[half][edge];
      if (grid.is_hole(column + step.column, row + step.row)) continue;
      const Vec3 other = normal_of(half_of_cell(grid, column + step.column, row + step.row, 1 - half));
      const EdgeKind kind = classify_edge(own.corners[edge], own.corners[(edge + 1) % 3], normal, other);
      edges |= static_cast<unsigned>(kind) << edge_shift(half, edge);
    }
  }
  grid.cells[row * (grid.columns - 1) + column].edges = edges;
}

struct Patch {
  Aabb bounds = no_bounds;
  std::uint32_t child = 0;

  bool is_empty() const { return bounds == no_bounds; }
};

Patch tile_patch(const HeightGrid& grid, Step first) {
  const std::uint32_t tile = tile_at(first.column, first.row);
  TrianglePacket packet;
  grid.fill(packet, tile);
  Patch patch{.child = tile | packet_flag};
  for (int lane = 0; lane < packet.count; ++lane) patch.bounds = merge(patch.bounds, bounds_of(packet.at(lane)));
  return patch;
}

/// Adds the nodes over `size` cells from `first`. Both sides are powers of two, so the nodes inside the field are full.
Patch build_patch(const HeightGrid& grid, Step first, Step size, std::vector<TriangleNode>& nodes) {
  if (first.column >= grid.columns - 1 || first.row >= grid.rows - 1) return {};
  if (size.column == 2 && size.row == 2) return tile_patch(grid, first);
  const Step part = size.column == size.row ? Step{size.column / 4, size.row / 2} : Step{size.column / 2, size.row / 4};
  TriangleNode node;
  Patch whole;
  for (int row = 0; row < size.row; row += part.row) {
    for (int column = 0; column < size.column; column += part.column) {
      const Patch patch = build_patch(grid, {first.column + column, first.row + row}, part, nodes);
      if (patch.is_empty()) continue;
      node.add_child(patch.bounds, patch.child);
      whole = {merge(whole.bounds, patch.bounds), patch.child};
    }
  }
  if (node.count <= 1) return whole;
  nodes.push_back(node);
  return {whole.bounds, static_cast<std::uint32_t>(nodes.size() - 1)};
}

Result<TriangleTree> build_tree(const HeightGrid& grid) {
  int side = 2;
  while (side < std::max(grid.columns, grid.rows) - 1) side *= 8;
  TriangleTree tree;
  const Patch root = build_patch(grid, {0, 0}, {side, side}, tree.nodes);
  if (root.is_empty()) return make_error(ErrorCode::invalid_argument, "the height field is empty: it is all holes");
  if (tree.nodes.empty()) tree.nodes.emplace_back().add_child(root.bounds, root.child);
  tree.nodes.shrink_to_fit();
  tree.bounds = root.bounds;
  return tree;
}

std::uint64_t hash_of(const HeightFieldDef& def) {
  std::vector<std::uint32_t> holes(def.holes.begin(), def.holes.end());
  std::sort(holes.begin(), holes.end());
  holes.erase(std::unique(holes.begin(), holes.end()), holes.end());
  return hash_content(ShapeKind::height_field, std::span(&def.columns, 1), std::span(&def.spacing, 1), def.heights,
                      holes);
}

}  // namespace

bool HeightGrid::is_hole(int column, int row) const {
  return column < 0 || row < 0 || column >= columns - 1 || row >= rows - 1 ||
         cells[row * (columns - 1) + column].is_hole != 0;
}

void HeightGrid::fill(TrianglePacket& packet, std::uint32_t tile) const {
  const auto column = static_cast<int>(tile & 0xFFFF), row = static_cast<int>(tile >> 16);
  int count = 0;
  for (const Step step : {Step{0, 0}, Step{1, 0}, Step{0, 1}, Step{1, 1}}) {
    if (is_hole(column + step.column, row + step.row)) continue;
    packet.set(count++, half_of_cell<0>(*this, column + step.column, row + step.row));
    packet.set(count++, half_of_cell<1>(*this, column + step.column, row + step.row));
  }
  packet.count = count;
}

Result<std::shared_ptr<const HeightField>> HeightField::create(const HeightFieldDef& def) {
  const StandardFloatMode mode;
  SINEW_TRY(check_field(def));
  auto data = std::make_unique<Data>();
  HeightGrid& grid = data->grid;
  grid = {def.columns, def.rows, def.spacing, {def.heights.begin(), def.heights.end()}};
  grid.cells.resize(static_cast<std::size_t>(def.columns - 1) * (def.rows - 1));
  for (const std::uint32_t hole : def.holes) grid.cells[hole].is_hole = 1;
  for (int row = 0; row < def.rows - 1; ++row) {
    for (int column = 0; column < def.columns - 1; ++column) classify_edges(grid, column, row);
  }
  SINEW_ASSIGN(data->tree, build_tree(grid));
  Identity& identity = data->identity;
  std::shared_ptr<const HeightField> field(new HeightField(std::move(data)));
  identity = {hash_of(def), field};
  return field;
}

HeightField::HeightField(std::unique_ptr<const Data> data) : data_(std::move(data)) {}
HeightField::~HeightField() = default;

int HeightField::columns() const { return data_->grid.columns; }
int HeightField::rows() const { return data_->grid.rows; }
Vec2 HeightField::spacing() const { return data_->grid.spacing; }
std::span<const float> HeightField::heights() const { return data_->grid.heights; }
bool HeightField::is_hole(int column, int row) const { return data_->grid.is_hole(column, row); }
Aabb HeightField::bounds() const { return data_->tree.bounds; }

}  // namespace sinew
