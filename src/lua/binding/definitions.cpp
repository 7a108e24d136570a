#include "lua/binding/definitions.hpp"

#include <algorithm>

namespace sinew::lua {
namespace {

// The named types that can be reached from some others, in the order met.
struct Reached {
  void add(const Type* type) {
    if (type == nullptr || has(type)) return;
    types.push_back(type);
    add(type->element);
    for (const Field& field : type->fields) add(field.type);
  }
  bool has(const Type* type) const { return std::find(types.begin(), types.end(), type) != types.end(); }

  std::vector<const Type*> types;
};

std::string spelling_of(const Type& type, bool is_input) {
  switch (type.form) {
    case Type::Form::plain:
      return std::string(type.name);
    case Type::Form::optional:
      return spelling_of(*type.element, is_input) + (is_input ? "" : "?");
    case Type::Form::list: {
      const std::string element = spelling_of(*type.element, is_input);
      return element.find('|') == std::string::npos ? element + "[]" : "(" + element + ")[]";
    }
    case Type::Form::vector:
      return concatenate("sinew.", type.name, is_input ? "|number[]" : "");
    default:
      return concatenate("sinew.", type.name);
  }
}

void write_fields(std::string& text, const Type& type, bool is_input) {
  for (const Field& field : type.fields) {
    text += concatenate("---@field ", field.name, is_input ? "? " : " ", spelling_of(*field.type, is_input), "\n");
  }
}

void write_data_type(std::string& text, const Type& type, bool is_input) {
  if (type.form == Type::Form::choice) {
    text += concatenate("\n---@alias sinew.", type.name, " ");
    for (const std::string_view choice : type.choices) text += concatenate("\"", choice, "\"|");
    text.back() = '\n';
  } else if (type.form == Type::Form::record || type.form == Type::Form::one_of) {
    text += type.form == Type::Form::one_of ? "\n---Give exactly one field.\n" : "\n";
    text += concatenate("---@class sinew.", type.name, "\n");
    write_fields(text, type, is_input);
  }
}

void write_function(std::string& text, const Function& function) {
  text += concatenate("\n---", function.summary, "\n");
  std::string names;
  for (const Parameter& parameter : function.parameters) {
    if (parameter.name == "self") continue;
    text += concatenate("---@param ", parameter.name, parameter.is_optional ? "? " : " ",
                        spelling_of(*parameter.type, true), "\n");
    names += concatenate(names.empty() ? "" : ", ", parameter.name);
  }
  if (function.result != nullptr) text += concatenate("---@return ", spelling_of(*function.result, false), "\n");
  text += concatenate("function ", function.full_name(), "(", names, ") end\n");
}

// A property or a metamethod, which LuaLS takes as a line of its class.
void write_class_line(std::string& text, const Function& function) {
  if (function.result == nullptr || function.name == "__tostring") return;
  const std::string result = spelling_of(*function.result, false);
  if (function.is_property) {
    text += concatenate("---@field ", function.name, " ", result, " ", function.summary, "\n");
  } else if (function.name == "__index") {
    text += concatenate("---@field [string] ", result, " ", function.summary, "\n");
  } else {
    const bool is_binary = function.argument_count() == 2;
    const std::string operand = is_binary ? "(" + spelling_of(*function.parameters.back().type, true) + ")" : "";
    text += concatenate("---@operator ", function.name.substr(2), operand, ": ", result, "\n");
  }
}

void write_methods(std::string& text, const Api& api, const Type* owner) {
  for (const Function& function : api.functions) {
    if (function.owner == owner && !function.is_property && !function.is_metamethod()) write_function(text, function);
  }
}

void write_class(std::string& text, const Api& api, const Type& type) {
  text += concatenate("\n---@class sinew.", type.name);
  text += type.element != nullptr ? concatenate(": sinew.", type.element->name, "\n") : "\n";
  write_fields(text, type, false);
  for (const Function& function : api.functions) {
    if (function.owner == &type && (function.is_property || function.is_metamethod())) write_class_line(text, function);
  }
  text += concatenate("local ", type.name, " = {}\n");
  write_methods(text, api, &type);
}

}  // namespace

std::string write_definitions(const Api& api) {
  Reached inputs;
  Reached all;
  for (const Function& function : api.functions) {
    for (const Parameter& parameter : function.parameters) {
      inputs.add(parameter.type);
      all.add(parameter.type);
    }
    all.add(function.result);
  }
  std::string text =
      "---@meta sinew\n"
      "-- Made by sinew.definitions(); do not edit. Fields have the units and defaults of the C++ headers.\n"
      "-- luacheck: ignore 2 631\n\n"
      "local sinew = {}\n";
  write_methods(text, api, nullptr);
  for (const Type* type : api.classes) write_class(text, api, *type);
  for (const Type* type : all.types) write_data_type(text, *type, inputs.has(type));
  return text + "\nreturn sinew\n";
}

}  // namespace sinew::lua
