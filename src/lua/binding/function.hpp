// Functions for scripts, made from C++ ones. Their parameters' types say how the arguments are read.
#pragma once

#include <type_traits>
#include <utility>

#include "lua/binding/call.hpp"

namespace sinew::lua {

using Code = void (*)();

template <class T>
struct Outcome {
  static const Type* type() { return type_for<T>(); }
  static int finish(Call& call, const T& value) { return call.succeed(*type(), &value); }
};

template <class T>
struct Outcome<Result<T>> : Outcome<T> {
  static int finish(Call& call, const Result<T>& result) {
    if (!result) return call.fail(result.error());
    if constexpr (std::is_void_v<T>) {
      return 0;
    } else {
      return Outcome<T>::finish(call, *result);
    }
  }
};

template <>
struct Outcome<void> {
  static const Type* type() { return nullptr; }
};

template <std::size_t place, class T>
struct Argument {
  T value{};
};

/// One is compiled for each signature, however many functions have it.
template <class Places, class Return, class... Values>
struct Thunk;

template <std::size_t... place, class Return, class... Values>
struct Thunk<std::index_sequence<place...>, Return, Values...> : Argument<place, std::remove_cvref_t<Values>>... {
  static int run(Call& call, Code code) {
    Thunk held;
    void* const values[] = {&held.Argument<place, std::remove_cvref_t<Values>>::value..., nullptr};
    if (const Result<void> read = call.read_arguments(values); !read) return call.fail(read.error());
    const auto function = reinterpret_cast<Return (*)(Call&, Values...)>(code);
    if constexpr (std::is_void_v<Return>) {
      function(call, held.Argument<place, std::remove_cvref_t<Values>>::value...);
      return 0;
    } else {
      return Outcome<Return>::finish(call, function(call, held.Argument<place, std::remove_cvref_t<Values>>::value...));
    }
  }
};

/// A function as the API's tables give it.
struct Binding {
  /// `text` is "name(a, b?)", or a bare "name" for a property; an argument marked ? may be nil, and is then
  /// value-initialised. A method's first parameter after the Call may be its object, which `text` leaves out.
  /// The result must own its data: while it is being pushed, finalisers may change the world.
  template <class Return, class... Values>
  Binding(const char* text, const char* about, Return (*function)(Call&, Values...))
      : signature(text),
        summary(about),
        code(reinterpret_cast<Code>(function)),
        thunk(Thunk<std::index_sequence_for<Values...>, Return, Values...>::run),
        result(Outcome<Return>::type()),
        types{type_for<std::remove_cvref_t<Values>>()...} {}

  template <class Lambda, std::enable_if_t<std::is_class_v<Lambda>, int> = 0>
  Binding(const char* text, const char* about, Lambda lambda) : Binding(text, about, +lambda) {}

  const char* signature;
  const char* summary;
  Code code;
  int (*thunk)(Call& call, Code code);
  const Type* result;
  const Type* types[6];  ///< Of the parameters, and then null.
};

struct Parameter {
  std::string_view name;
  const Type* type = nullptr;
  bool is_optional = false;
};

struct Function : Binding {
  Function(const Type* of, const Binding& binding);

  int argument_count() const;
  bool is_metamethod() const { return name.starts_with("__"); }
  /// "Body:wake" or "sinew.world".
  std::string full_name() const;

  const Type* owner;  ///< Null for one of the module's.
  std::string_view name;
  std::vector<Parameter> parameters;
  bool is_property = false;
  bool takes_self = false;        ///< Its object is the first of `parameters`.
  bool takes_stale_self = false;  ///< True of `exists` and of closing.
};

/// Every class and function that scripts can use.
struct Api {
  template <class T>
  void add(std::initializer_list<Binding> methods) {
    add_to(type_for<T>(), methods);
  }
  /// With null, to the module. A class that can go stale also gets `exists`.
  void add_to(const Type* owner, std::initializer_list<Binding> bindings);

  std::vector<const Type*> classes;
  std::vector<Function> functions;
};

/// Calls a member function on what `receiver(call, Tag<Class>)` gives.
template <auto member, class Class, class Return, class... Values>
std::remove_cvref_t<Return> call_member(Call& call, Values... values) {
  return (receiver(call, Tag<Class>{}).*member)(values...);
}
template <auto member, class Class, class Return, class... Values>
constexpr auto member_caller(Return (Class::* /*member*/)(Values...)) {
  return call_member<member, Class, Return, Values...>;
}
template <auto member, class Class, class Return, class... Values>
constexpr auto member_caller(Return (Class::* /*member*/)(Values...) const) {
  return call_member<member, Class, Return, Values...>;
}
/// For a Binding to a function of the C++ API as it is: `direct<&World::wake>`.
template <auto member>
inline constexpr auto direct = member_caller<member>(member);

}  // namespace sinew::lua
