#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <string_view>

#include "core/errors.hpp"
#include "core/scratch.hpp"
#include "core/slot_map.hpp"
#include "sinew/core/bytes.hpp"
#include "sinew/core/function_ref.hpp"
#include "sinew/core/hash.hpp"
#include "sinew/core/id.hpp"
#include "support/counting_allocator.hpp"
#include "support/results.hpp"

namespace sinew::test {
namespace {

Result<std::unique_ptr<int>> boxed(int value) {
  if (value < 0) return make_error(ErrorCode::invalid_argument, value, " is below ", 0.5F);
  return std::make_unique<int>(value);
}

Result<int> doubled(int value) {
  SINEW_ASSIGN(const std::unique_ptr<int> box, boxed(value));
  return *box * 2;
}

int triple(int value) { return 3 * value; }

TEST(FunctionRef, TakesAPlainFunctionAndDropsAnUnwantedResult) {
  int sum = 0;
  const auto add = [&sum](int value) -> Result<int> { return sum += value; };
  const FunctionRef<void(int)> dropping = add;
  const FunctionRef<int(int)> plain = triple;
  dropping(plain(2));
  EXPECT_EQ(sum, 6);
}

TEST(Result, CarriesAValueOrPassesOnTheError) {
  EXPECT_EQ(must(doubled(4)), 8);
  EXPECT_TRUE(fails_with(doubled(-3), ErrorCode::invalid_argument, "-3 is below 0.5"));
  EXPECT_EQ(with_context("a.glb", doubled(-1).error()).message, "a.glb: -1 is below 0.5");
}

TEST(Hash, MatchesThePublishedValuesOfXxh64) {
  const auto hash = [](std::string_view text) { return hash_bytes(std::as_bytes(std::span(text))); };
  EXPECT_EQ(hash(""), 0xEF46DB3751D8E999);
  EXPECT_EQ(hash("abc"), 0x44BC2CF5AD770999);
  EXPECT_EQ(hash("Nobody inspects the spammish repetition"), 0xFBCEA83C8A378BF1);
}

TEST(Bytes, ReadsBackWhatWasWritten) {
  std::vector<std::byte> buffer;
  ByteWriter writer(buffer);
  writer.write(1.5F);
  writer.write_string("骨");
  writer.write_array(std::vector<std::uint16_t>{3, 4});

  ByteReader reader(buffer);
  EXPECT_EQ(reader.read<float>(), 1.5F);
  EXPECT_EQ(reader.read_string(), "骨");
  EXPECT_EQ(reader.read_array<std::uint16_t>(), (std::vector<std::uint16_t>{3, 4}));
  EXPECT_TRUE(reader.ok());
  EXPECT_EQ(reader.read<int>(), 0);
  EXPECT_FALSE(reader.ok());
}

TEST(Bytes, ACountBeyondTheDataFails) {
  std::vector<std::byte> buffer;
  ByteWriter(buffer).write(std::uint32_t{0xFFFFFFFF});
  ByteReader reader(buffer);
  EXPECT_TRUE(reader.read_array<double>().empty());
  EXPECT_FALSE(reader.ok());
}

TEST(SlotMap, AnOldIdDoesNotNameTheSlotsNextOccupant) {
  using Key = Id<struct Tag>;
  CountingAllocator allocator;
  SlotMap<Key, int> map(&allocator);
  const Key first = map.insert(1);
  map.erase(first);
  const Key second = map.insert(2);

  EXPECT_EQ(first.index, second.index);
  EXPECT_EQ(map.find(first), nullptr);
  EXPECT_EQ(map.find(Key{}), nullptr);
  EXPECT_EQ(map.find(Key{7, 1}), nullptr);
  EXPECT_EQ(*map.find(second), 2);
  EXPECT_GT(allocator.bytes_in_use(), 0U);
}

TEST(Scratch, LendsArraysApartAndTakesOnlyWhatTheHungriestNeeds) {
  CountingAllocator allocator;
  {
    Scratch scratch(&allocator);
    const auto [letters, numbers] = scratch.lend<char, double>(3, 1000);
    std::ranges::fill(numbers, 0.5);
    std::ranges::fill(letters, 'a');
    EXPECT_EQ(std::ranges::count(numbers, 0.5), 1000);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(numbers.data()) % 64, 0U);

    EXPECT_EQ(std::get<0>(scratch.lend<int>(2000)).size(), 2000U);
    EXPECT_EQ(allocator.allocations(), 1U);
    scratch.lend<int>(8000);
    EXPECT_EQ(allocator.bytes_in_use(), 8000 * sizeof(int));
  }
  EXPECT_EQ(allocator.bytes_in_use(), 0U);
}

}  // namespace
}  // namespace sinew::test
