#pragma once

#include <tiny_gltf.h>

#include <string_view>

#include "import/warnings.hpp"

namespace sinew::gltf {

/// A primitive's indices are listed among its attributes, under this name.
inline constexpr const char* indices_attribute = "#indices";

struct BufferSource {
  std::string uri;  ///< Empty for the binary half of a `.glb`, and for a buffer that has no data.
  std::size_t size = 0;
};

struct ImageSource {
  std::string uri;
  int buffer_view = -1;
};

/// A file's JSON, with every index in range. Nothing outside it has been read: `model` has no buffers or images.
struct Document {
  tinygltf::Model model;
  std::vector<BufferSource> buffers;
  std::vector<ImageSource> images;
};

Result<Document> parse_document(std::string_view text, Warnings& warnings);

/// The member of an object, or a null value. Unlike tinygltf's own Get(), it takes a value of any type.
const tinygltf::Value& member(const tinygltf::Value& object, const std::string& name);

/// The extension's object, or a null value.
const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name);

/// `fallback` if the value is not a number.
inline int integer_or(const tinygltf::Value& value, int fallback) {
  return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

}  // namespace sinew::gltf
