#include "collision/collide.hpp"
