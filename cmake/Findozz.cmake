# Finds an installed ozz-animation, which has no CMake package of its own, through ozz_ROOT or CMAKE_PREFIX_PATH.
# Defines ozz::ozz: its runtime and its offline builders.

find_path(ozz_INCLUDE_DIR ozz/animation/runtime/sampling_job.h)
set(ozz_REQUIRED_PATHS ozz_INCLUDE_DIR)
set(ozz_LIBRARIES "")
foreach(part animation_offline animation geometry base)
  find_library(ozz_${part}_LIBRARY NAMES ozz_${part} ozz_${part}_r)  # Its build may mark a release with _r.
  list(APPEND ozz_REQUIRED_PATHS ozz_${part}_LIBRARY)
  list(APPEND ozz_LIBRARIES ${ozz_${part}_LIBRARY})
endforeach()

# Forget a copy that has been removed since it was found.
foreach(variable IN LISTS ozz_REQUIRED_PATHS)
  if(NOT EXISTS "${${variable}}")
    unset(${variable} CACHE)
  endif()
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ozz REQUIRED_VARS ${ozz_REQUIRED_PATHS})

if(ozz_FOUND AND NOT TARGET ozz::ozz)
  add_library(ozz::ozz INTERFACE IMPORTED)
  target_include_directories(ozz::ozz INTERFACE ${ozz_INCLUDE_DIR})
  target_link_libraries(ozz::ozz INTERFACE ${ozz_LIBRARIES})
endif()
