#pragma once

#include <set>
#include <string>
#include <vector>

namespace sinew {

class ClipEditor;
class Skeleton;

/// The skeleton as a tree to choose a joint from, or while there is a search, as a list.
class JointTree {
 public:
  void show(ClipEditor& editor);

 private:
  struct Row {
    int joint = 0;
    int depth = 0;
    bool has_children = false;
  };

  std::vector<Row> list_rows(const Skeleton& skeleton) const;
  void show_row(ClipEditor& editor, const Row& row, float indent);

  std::string search_;
  std::set<int> folded_;
  int followed_ = -1;  // The chosen joint, once it has been brought into sight.
};

}  // namespace sinew
