#pragma once

#include <cstdint>
#include <vector>

#include "sinew/core/allocator.hpp"
#include "spatial/index_entry.hpp"

namespace sinew {

/// A record for each item, and the links that keep it in one of many lists. The caller holds each list's first item.
template <class Record>
class ItemLists {
 public:
  explicit ItemLists(Allocator* allocator) : links_(allocator) {}

  Record& operator[](std::uint32_t item) { return links_[item].record; }
  const Record& operator[](std::uint32_t item) const { return links_[item].record; }
  /// No_index at the end of a list.
  std::uint32_t next(std::uint32_t item) const { return links_[item].next; }

  void push(std::uint32_t& first, std::uint32_t item, const Record& record) {
    if (item >= links_.size()) links_.resize(item + 1);
    links_[item] = {record, first, no_index};
    if (first != no_index) links_[first].previous = item;
    first = item;
  }

  void erase(std::uint32_t& first, std::uint32_t item) {
    const Link& link = links_[item];
    (item == first ? first : links_[link.previous].next) = link.next;
    if (link.next != no_index) links_[link.next].previous = link.previous;
  }

 private:
  struct Link {
    [[no_unique_address]] Record record;
    std::uint32_t next = no_index;
    std::uint32_t previous = no_index;
  };

  std::pmr::vector<Link> links_;
};

}  // namespace sinew
