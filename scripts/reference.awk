# Shows Doxygen a header's plain comments, which it would leave out. One that stands before the namespace tells of the
# file. Any other tells of the declarations below it, as far as the next blank line.

/^ *\/\/ clang-format/ { next }
/^namespace sinew/ { is_inside = 1 }

/^ *\/\/ / {
  if (!is_inside && !is_comment) print "/// @file"
  if (is_inside && !is_group) print "///@{"
  is_group = is_inside
  is_comment = 1
  sub(/\/\//, "///")
  print
  next
}

/^ *(}|$)/ && is_group {
  print "///@}"
  is_group = 0
}

{
  is_comment = 0
  print
}
