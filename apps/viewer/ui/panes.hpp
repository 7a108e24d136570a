#pragma once

#include "viewer/picture.hpp"

namespace sinew {

/// Where the panels go.
struct Panes {
  PixelRect left, right, bottom;
};

inline Panes panes_round(PixelRect view, PixelSize screen) {
  const int right = view.left + view.size.width, bottom = view.size.height;
  return {{0, 0, {view.left, bottom}},
          {right, 0, {screen.width - right, bottom}},
          {0, bottom, {screen.width, screen.height - bottom}}};
}

}  // namespace sinew
