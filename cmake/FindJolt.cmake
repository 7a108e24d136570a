# Finds an installed Jolt Physics through its own package files (set Jolt_ROOT or CMAKE_PREFIX_PATH), and makes
# Jolt::Jolt usable from any build type.
#
# The package chooses its definitions by the build type of its user, yet they have to match the build type of the
# library, or structures differ in size. So each $<CONFIG:...> in them is settled here, for the library that was found.

find_package(Jolt CONFIG QUIET)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Jolt CONFIG_MODE)
if(NOT Jolt_FOUND)
  return()
endif()

block()
  get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if("DISTRIBUTION" IN_LIST configurations)
    set(built DISTRIBUTION)
  else()
    list(GET configurations 0 built)
  endif()

  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  while(definitions MATCHES "\\$<CONFIG:([A-Za-z,]+)>")
    set(condition "${CMAKE_MATCH_0}")
    string(TOUPPER ",${CMAKE_MATCH_1}," names)
    if(names MATCHES ",${built},")
      string(REPLACE "${condition}" 1 definitions "${definitions}")
    else()
      string(REPLACE "${condition}" 0 definitions "${definitions}")
    endif()
  endwhile()
  set_target_properties(Jolt::Jolt PROPERTIES
    IMPORTED_CONFIGURATIONS ${built}
    INTERFACE_COMPILE_DEFINITIONS "${definitions}")
endblock()
