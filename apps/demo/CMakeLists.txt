find_package(CLI11 REQUIRED)

add_library(sinew_parade STATIC crate.cpp gait.cpp parade.cpp stacks.cpp stage_report.cpp)
sinew_configure_target(sinew_parade)
target_link_libraries(sinew_parade PUBLIC sinew_viewer)

sinew_add_program(sinew-demo SOURCES main.cpp LIBRARIES sinew_parade CLI11::CLI11)
target_compile_definitions(sinew-demo PRIVATE SINEW_ASSETS_DIR="${PROJECT_SOURCE_DIR}/assets")
