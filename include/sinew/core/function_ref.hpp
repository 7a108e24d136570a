#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace sinew {

template <class Signature>
class FunctionRef;

/// Refers to a lambda or a function without owning it or allocating. For parameters only. If `Return` is void, whatever
/// the function returns is dropped.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
 public:
  template <class Function, std::enable_if_t<!std::is_same_v<std::remove_cvref_t<Function>, FunctionRef> &&
                                                 std::is_invocable_r_v<Return, Function&, Arguments...>,
                                             int> = 0>
  FunctionRef(Function&& function)
      : object_(const_cast<void*>(reinterpret_cast<const void*>(std::addressof(function)))),
        call_([](void* object, Arguments... arguments) -> Return {
          auto& callee = *reinterpret_cast<std::remove_reference_t<Function>*>(object);
          return static_cast<Return>(callee(std::forward<Arguments>(arguments)...));
        }) {}

  Return operator()(Arguments... arguments) const { return call_(object_, std::forward<Arguments>(arguments)...); }

 private:
  void* object_;
  Return (*call_)(void*, Arguments...);
};

}  // namespace sinew
