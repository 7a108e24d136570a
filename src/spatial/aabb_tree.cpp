#include "spatial/aabb_tree.hpp"
