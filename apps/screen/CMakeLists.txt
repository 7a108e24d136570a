# What `sinew run` shows a script's frames on.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(sinew_screen STATIC ${sources})
sinew_configure_target(sinew_screen)
target_link_libraries(sinew_screen PUBLIC sinew_viewer sinew::lua)
sinew_spare_optimiser(sinew_screen)
