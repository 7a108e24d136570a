// How C++ values cross into Lua and back. Each C++ type has one Type, which an overload of type_of() gives.
//
// Lua raises errors by long jumps, which run no destructors. So reading calls nothing in Lua that can raise, allocate
// or run a script's code, and reports by value; and pushing, which may do all three, runs under Call::protect() in
// frames that own nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.hpp"

namespace sinew::lua {

class Call;
struct Held;
struct Session;
struct Type;

template <class T>
struct Tag {};

template <class T>
const Type* type_for() {
  return &type_of(Tag<T>{});
}

struct Field {
  std::string_view name;
  const Type* type = nullptr;
  std::ptrdiff_t offset = 0;
  void* (*select)(void* variant) = nullptr;  ///< Of a one_of: makes the variant hold this kind, and returns that.
};

struct Type {
  enum class Form : std::uint8_t { plain, optional, list, choice, record, one_of, vector, object };
  using Read = Result<void> (*)(const Type& type, Call& call, int index, void* value);
  using Push = void (*)(const Type& type, Call& call, const void* value);

  Form form = Form::plain;
  std::string_view name;
  Read read = nullptr;
  Push push = nullptr;            ///< Null for what no function returns.
  const Type* element = nullptr;  ///< Of an optional or a list. Of an object, the class that it extends.
  std::vector<Field> fields;
  std::vector<std::string_view> choices;  ///< In the order of an enum's values.
  std::size_t size = 0;                   ///< Of an enum, in bytes.
  bool is_in_world = false;
  bool (*exists)(Session& session, const Held& object) = nullptr;  ///< Null for what cannot go stale.
};

/// "expected a number, got a string".
Error unexpected_value(Call& call, int index, std::string_view wanted);

const Type& type_of(Tag<bool>);
const Type& type_of(Tag<int>);
const Type& type_of(Tag<std::uint32_t>);
const Type& type_of(Tag<std::uint64_t>);  ///< Any integer, bit for bit, so -1 is all layers.
const Type& type_of(Tag<float>);
const Type& type_of(Tag<std::string>);
const Type& type_of(Tag<std::string_view>);  ///< For arguments only.

template <class T>
const Type& type_of(Tag<std::optional<T>>);
template <class T>
const Type& type_of(Tag<std::vector<T>>);

Type optional_type(const Type* element, Type::Read read, Type::Push push);
Type list_type(const Type* element, Type::Read read, Type::Push push);
void push_or_nil(const Type& type, Call& call, const void* value);
Result<void> read_list(const Type& element, Call& call, int index, void* list, void* (*append)(void* list));
void push_list(const Type& element, Call& call, const void* first, std::size_t count, std::size_t stride);

template <class T>
const Type& type_of(Tag<std::optional<T>>) {
  static const Type type = optional_type(
      type_for<T>(),
      [](const Type& self, Call& call, int index, void* value) {
        return self.element->read(*self.element, call, index, &static_cast<std::optional<T>*>(value)->emplace());
      },
      [](const Type& self, Call& call, const void* value) {
        const auto& held = *static_cast<const std::optional<T>*>(value);
        push_or_nil(*self.element, call, held ? &*held : nullptr);
      });
  return type;
}

template <class T>
const Type& type_of(Tag<std::vector<T>>) {
  static const Type type = list_type(
      type_for<T>(),
      [](const Type& self, Call& call, int index, void* value) {
        return read_list(*self.element, call, index, value,
                         [](void* list) -> void* { return &static_cast<std::vector<T>*>(list)->emplace_back(); });
      },
      [](const Type& self, Call& call, const void* value) {
        const auto& list = *static_cast<const std::vector<T>*>(value);
        push_list(*self.element, call, list.data(), list.size(), sizeof(T));
      });
  return type;
}

/// A member of a record's sample.
struct Member {
  template <class T>
  Member(const T& member) : type(type_for<T>()), address(&member) {}

  const Type* type;
  const void* address;
};

/// `spelling` is the source text of `members`: each is named by what follows its last dot.
Type record_type(std::string_view name, std::string_view spelling, const void* sample,
                 std::initializer_list<Member> members);
Result<void> read_record(const Type& type, Call& call, int index, void* value);
void push_record(const Type& type, Call& call, const void* value);

Type choice_type(std::string_view name, std::size_t size, std::initializer_list<std::string_view> choices);

/// A variant, written as a table with one key: `{hinge = {...}}`.
Type one_of_type(std::string_view name, std::initializer_list<Field> kinds);
template <class Variant, class Kind>
Field kind_of(std::string_view name) {
  return {name, type_for<Kind>(), 0,
          [](void* variant) -> void* { return &static_cast<Variant*>(variant)->template emplace<Kind>(); }};
}

}  // namespace sinew::lua

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.

/// Gives `T` the Type that follows, made once.
#define SINEW_LUA_TYPE(T, ...)            \
  const Type& type_of(Tag<T>) {           \
    static const Type type = __VA_ARGS__; \
    return type;                          \
  }

/// A struct as a table, whose missing keys keep their defaults: `SINEW_LUA_RECORD(Ray, it.origin, it.displacement)`.
/// A struct that differs from the C++ one of its name begins with `Script`, which Lua does not see.
#define SINEW_LUA_RECORD(T, ...)                                                \
  const Type& type_of(Tag<T>) {                                                 \
    static const T it{};                                                        \
    static const Type type = record_type(#T, #__VA_ARGS__, &it, {__VA_ARGS__}); \
    return type;                                                                \
  }

/// An enum whose values count from zero, as strings.
#define SINEW_LUA_CHOICE(T, ...) SINEW_LUA_TYPE(T, choice_type(#T, sizeof(T), {__VA_ARGS__}))

// NOLINTEND(bugprone-macro-parentheses)
