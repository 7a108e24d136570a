# Run by the build, as `cmake -DFOLDERS=... -DSTAMP=... -P`. Include paths cannot stop an #include that climbs out of
# its folder or starts at the root, so this does.

list(TRANSFORM FOLDERS APPEND /*.?pp)
file(GLOB_RECURSE files ${FOLDERS})
set(faults "")
foreach(path IN LISTS files)
  file(STRINGS ${path} lines ENCODING UTF-8 REGEX "^[ \t]*#[ \t]*include[ \t]*[\"<](/|[^\">]*\\.\\./)")
  foreach(line IN LISTS lines)
    string(APPEND faults "\n  ${path}: ${line}")
  endforeach()
endforeach()
if(faults)
  message(FATAL_ERROR "Include a header as \"sinew/MODULE/file.hpp\" or \"MODULE/file.hpp\", not by a path:${faults}")
endif()
file(WRITE ${STAMP} "")
