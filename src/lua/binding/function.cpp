#include "lua/binding/function.hpp"

#include <algorithm>

#include "lua/session.hpp"

namespace sinew::lua {
namespace {

bool self_exists(Call& call) { return call.session().scene && call.self().type->exists(call.session(), call.self()); }

}  // namespace

Function::Function(const Type* of, const Binding& binding) : Binding(binding), owner(of) {
  std::string_view text = signature;
  name = text.substr(0, text.find('('));
  is_property = name.size() == text.size();
  takes_stale_self = name == "exists" || name == "close" || name == "__close";
  text.remove_prefix(name.size());
  while (text.find_first_not_of("(), ") != std::string_view::npos) {
    text.remove_prefix(text.find_first_not_of("(), "));
    const std::string_view word = text.substr(0, text.find_first_of(",)"));
    parameters.push_back({.name = word.substr(0, word.find('?')), .is_optional = word.ends_with('?')});
    text.remove_prefix(word.size());
  }
  takes_self = types[parameters.size()] != nullptr;
  if (takes_self) parameters.insert(parameters.begin(), {.name = "self"});
  for (std::size_t place = 0; place < parameters.size(); ++place) parameters[place].type = types[place];
}

int Function::argument_count() const {
  return static_cast<int>(parameters.size()) + (owner != nullptr && !takes_self ? 1 : 0);
}

std::string Function::full_name() const {
  return concatenate(owner != nullptr ? owner->name : "sinew", owner == nullptr || is_property ? "." : ":", name);
}

void Api::add_to(const Type* owner, std::initializer_list<Binding> bindings) {
  if (owner != nullptr && std::find(classes.begin(), classes.end(), owner) == classes.end()) {
    classes.push_back(owner);
    if (owner->exists != nullptr && owner->element == nullptr) {
      functions.emplace_back(owner, Binding("exists()", "Once it does not, any other use is an error.", self_exists));
    }
  }
  for (const Binding& binding : bindings) functions.emplace_back(owner, binding);
}

}  // namespace sinew::lua
