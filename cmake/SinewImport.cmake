# Finds the libraries that read source files, as the one target sinew_import_libraries. Only `import` links it.
# The installed package includes this too.

if(TARGET sinew_import_libraries)
  return()
endif()

find_package(TinyGLTF REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(draco REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sinew_stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(sinew_webp REQUIRED IMPORTED_TARGET libwebp)

add_library(sinew_import_libraries INTERFACE IMPORTED)
target_link_libraries(sinew_import_libraries INTERFACE
  TinyGLTF::TinyGLTF nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer draco::draco
  PkgConfig::sinew_stb PkgConfig::sinew_webp)
