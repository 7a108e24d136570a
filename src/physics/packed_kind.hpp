#pragma once

#include <cstddef>
#include <variant>

#include "core/pool.hpp"
#include "sinew/physics/joint.hpp"

namespace sinew {

template <class Variant>
class Packed;

/// A variant that takes only the room of the alternative that it holds, which it borrows from a pool.
template <class... Kinds>
class Packed<std::variant<Kinds...>> {
 public:
  using Variant = std::variant<Kinds...>;
  using Store = Pools<Kinds...>;

  /// Null if it holds another alternative.
  template <class Kind>
  const Kind* get_if() const {
    return index_ == index_of<Kind>() ? static_cast<Kind*>(value_) : nullptr;
  }

  Variant unpacked() const {
    Variant variant;
    visit([&](const auto& kind) { variant = kind; });
    return variant;
  }

  /// It leaves `store` alone if the alternative stays the same.
  void assign(const Variant& variant, Store& store) {
    std::visit(
        [&]<class Kind>(const Kind& kind) {
          if (get_if<Kind>() == nullptr) {
            clear(store);
            value_ = store.template of<Kind>().take();
            index_ = index_of<Kind>();
          }
          *static_cast<Kind*>(value_) = kind;
        },
        variant);
  }

  /// Call before it goes.
  void clear(Store& store) {
    visit([&]<class Kind>(Kind& kind) { store.template of<Kind>().give_back(&kind); });
    *this = {};
  }

 private:
  template <class Kind>
  static consteval std::size_t index_of() {
    return Variant(std::in_place_type<Kind>).index();
  }

  template <class Visit>
  void visit(const Visit& visit) const {
    ((index_ == index_of<Kinds>() ? visit(*static_cast<Kinds*>(value_)) : void()), ...);
  }

  void* value_ = nullptr;
  std::size_t index_ = std::variant_npos;
};

/// The largest kind of joint is five times the size of a ball joint.
using PackedKind = Packed<JointKind>;

}  // namespace sinew
