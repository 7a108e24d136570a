// The ways in which a document begins. A failure is thrown.
#pragma once

#include "viewer/editor/clip_document.hpp"
#include "viewer/model_files.hpp"

namespace sinew {

/// Two seconds at rest.
ClipDocument start_empty_clip(const Prefab& model);

/// From one of the clips of `model`, which is what `files` last loaded. A `.anim` file that suits the model is opened
/// as it was written. Anything else is a copy that has no file yet: of a source's own keys, or of the curves that a
/// compiled or retargeted clip plays.
ClipDocument start_from_clip(const ModelFiles& files, const Prefab& model, int clip,
                             std::vector<std::string>& warnings);

}  // namespace sinew
