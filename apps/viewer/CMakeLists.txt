find_package(fmt REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(viewer_packages REQUIRED IMPORTED_TARGET GLOBAL epoxy stb)
pkg_check_modules(ui_packages REQUIRED IMPORTED_TARGET GLOBAL imgui fontconfig freetype2)

# Each file in shaders/ becomes a constant: shaders/mesh.vert is glsl::mesh_vert.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(constants "")
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${shader} text)
  string(APPEND constants "inline constexpr const char* ${name} = R\"glsl(${text})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT generated/viewer/glsl.hpp @ONLY
  CONTENT "#pragma once\nnamespace sinew::glsl {\n@constants@}\n")

file(GLOB sources CONFIGURE_DEPENDS *.cpp editor/*.cpp editor/panels/*.cpp panels/*.cpp ui/*.cpp)
add_library(sinew_viewer STATIC ${sources})
sinew_configure_target(sinew_viewer)
target_include_directories(sinew_viewer PUBLIC .. PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(sinew_viewer
  PUBLIC sinew::scene sinew::import fmt::fmt PkgConfig::ui_packages PkgConfig::viewer_packages
  PRIVATE glfw)
sinew_spare_optimiser(sinew_viewer)
