find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)

sinew_add_program(sinew_cli
  SOURCES
    main.cpp
    compile_command.cpp
    demo_command.cpp
    export_command.cpp
    inspect_command.cpp
    inspection.cpp
    json_output.cpp
    messages.cpp
    pose_command.cpp
    posed_model.cpp
    ragdoll_command.cpp
    retarget_command.cpp
    run_command.cpp
    script_host.cpp
    view_command.cpp
  LIBRARIES sinew::character sinew::import sinew::lua PkgConfig::sinew_lua sinew_screen sinew_viewer
    CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
set_target_properties(sinew_cli PROPERTIES OUTPUT_NAME sinew)
target_compile_definitions(sinew_cli PRIVATE SINEW_VERSION="${PROJECT_VERSION}"
  SINEW_DEMO_DIR="${PROJECT_SOURCE_DIR}/demo")
sinew_spare_optimiser(sinew_cli)
