sinew_add_test_suite(physics LIBRARIES sinew::physics sinew::physics_internal)
target_sources(physics_tests PRIVATE ../scene/heap_count.cpp)
set_source_files_properties(../scene/heap_count.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(TARGET sinew-bench)
  foreach(scene pyramid many_pyramids ragdolls net tower mass_ratio chain incline bounce spin pile seams bullets rays)
    sinew_add_python_test(physics.scene.${scene} ${CMAKE_CURRENT_SOURCE_DIR}/score_scene.py
      $<TARGET_FILE:sinew-bench> ${SINEW_SHARED_DIR} ${scene})
  endforeach()
endif()
