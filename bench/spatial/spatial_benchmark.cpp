#include "spatial/spatial_benchmark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <optional>
#include <stdexcept>

#include "spatial/workload.hpp"

namespace sinew::bench {
namespace {

using Figures = decltype(Measurement::nanoseconds);

void print_heading(std::string_view title, std::string_view first_column) {
  fmt::print("\n{}\n\n| {:<18} |", title, first_column);
  for (const std::string_view stage : stage_names) fmt::print(" {:>9} |", stage);
  fmt::print("\n|{:-<20}|", "");
  for (std::size_t i = 0; i < stage_names.size(); ++i) fmt::print("{:->11}|", ":");
  fmt::print("\n");
}

void print_row(std::string_view label, const Figures& figures, int decimals) {
  fmt::print("| {:<18} |", label);
  for (const double figure : figures) fmt::print(" {:>9.{}f} |", figure, decimals);
  fmt::print("\n");
  std::fflush(stdout);
}

/// Each of `workloads` once for each of `values`, if there are any.
template <class Value>
void vary(std::vector<Workload>& workloads, Value Workload::*field, const std::vector<Value>& values) {
  if (values.empty()) return;
  std::vector<Workload> varied;
  for (const Workload& workload : workloads) {
    for (const Value& value : values) varied.emplace_back(workload).*field = value;
  }
  workloads = varied;
}

std::vector<Workload> chosen_workloads(const SpatialOptions& options) {
  std::vector<Workload> workloads(1);
  vary(workloads, &Workload::spread, options.spreads);
  vary(workloads, &Workload::extent, options.extents);
  vary(workloads, &Workload::moving, options.moving_shares);
  vary(workloads, &Workload::count, options.counts);
  return workloads;
}

std::vector<Workload> standard_workloads() {
  return {{.count = 1000},       {},
          {.count = 100'000},    {.spread = 4},
          {.spread = 32},        {.extent = "flat"},
          {.extent = "islands"}, {.moving = 0.01F},
          {.moving = 1}};
}

SpatialIndexKind kind_named(std::string_view name) {
  return static_cast<SpatialIndexKind>(std::ranges::find(index_names, name) - index_names.begin());
}

void compare(const std::vector<std::string>& indexes, const std::vector<Workload>& workloads, int frames) {
  std::vector<Figures> mean_logarithms(indexes.size());
  for (const Workload& workload : workloads) {
    print_heading(fmt::format("{} boxes, size spread {:g}, {}, {:g}% moving", workload.count, workload.spread,
                              workload.extent, 100 * workload.moving),
                  "index");
    std::optional<std::uint64_t> checksum;
    for (std::size_t row = 0; row < indexes.size(); ++row) {
      const Measurement measured = measure(workload, kind_named(indexes[row]), frames);
      print_row(indexes[row], measured.nanoseconds, 0);
      if (checksum.value_or(measured.checksum) != measured.checksum)
        throw std::runtime_error(fmt::format("{} and {} found different boxes", indexes[0], indexes[row]));
      checksum = measured.checksum;
      for (std::size_t stage = 0; stage < stage_names.size(); ++stage)
        mean_logarithms[row][stage] += std::log(measured.nanoseconds[stage]) / static_cast<double>(workloads.size());
    }
  }
  if (workloads.size() == 1) return;
  print_heading("Geometric mean of the scenes", "index");
  for (std::size_t row = 0; row < indexes.size(); ++row) {
    for (double& figure : mean_logarithms[row]) figure = std::exp(figure);
    print_row(indexes[row], mean_logarithms[row], 0);
  }
}

/// A busy machine would spoil a ratio of single runs, so each time is the least of a few, taken in turns.
void scale_default_index(int frames) {
  constexpr int counts[] = {1000, 10'000, 100'000, 1'000'000};
  constexpr int rounds = 3;
  Figures least[std::size(counts)];
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t row = 0; row < std::size(counts); ++row) {
      const Figures now = measure({.count = counts[row]}, default_spatial_index, frames).nanoseconds;
      for (std::size_t stage = 0; stage < now.size(); ++stage)
        least[row][stage] = round == 0 ? now[stage] : std::min(least[row][stage], now[stage]);
    }
  }
  print_heading("The default index at equal density", "boxes");
  for (std::size_t row = 0; row < std::size(counts); ++row) print_row(std::to_string(counts[row]), least[row], 0);

  print_heading("Its time for ten times the boxes, over the time before", "boxes");
  for (std::size_t row = 1; row < std::size(counts); ++row) {
    Figures ratios{};
    for (std::size_t stage = 0; stage < ratios.size(); ++stage)
      ratios[stage] = least[row][stage] / least[row - 1][stage] * (stage < stages_timed_by_box ? 10 : 1);
    print_row(fmt::format("{} to {}", counts[row - 1], counts[row]), ratios, 1);
  }
}

}  // namespace

void run_spatial_benchmark(const SpatialOptions& options) {
  fmt::print(
      "Nanoseconds on one thread: build and frame (moves, then all pairs) for each box, the rest for each search.\n");
  if (options.is_scaling_only) return scale_default_index(options.frames);
  std::vector<std::string> indexes = options.indexes;
  if (indexes.empty()) indexes.assign(index_names.begin(), index_names.end());
  const bool is_standard =
      options.counts.empty() && options.spreads.empty() && options.extents.empty() && options.moving_shares.empty();
  compare(indexes, is_standard ? standard_workloads() : chosen_workloads(options), options.frames);
  if (is_standard) scale_default_index(options.frames);
}

}  // namespace sinew::bench
