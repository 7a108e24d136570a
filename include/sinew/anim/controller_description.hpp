// What a scene's snapshot needs to make a controller again: in another process, or after it has been destroyed.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "sinew/anim/clip.hpp"
#include "sinew/anim/controller.hpp"

namespace sinew {

/// What a controller was made from, as opposed to the state that it has come to.
struct ControllerDescription {
  std::vector<std::byte> bytes;  ///< In a layout of the controller's own. Write them with a ByteWriter.
  /// None is null. A snapshot names them by content hash, and finds or loads them again.
  std::vector<std::shared_ptr<const Clip>> clips;
};

/// A description as it comes back. The controller that is made from it is given its state by Controller::restore().
struct ControllerRecipe {
  std::string_view kind;
  std::span<const std::byte> bytes;  ///< They may come from a file, so check them.
  std::span<const std::shared_ptr<const Clip>> clips;
  std::shared_ptr<const Skeleton> skeleton;  ///< Of the skin that it will drive.
  Allocator* allocator = nullptr;            ///< The scene's.
  /// Null, or one that has just been made from the same recipe, so that a crowd can share what is immutable.
  const Controller* twin = nullptr;
};

}  // namespace sinew
