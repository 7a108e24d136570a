find_library(SINEW_QHULL_LIBRARY qhull_r REQUIRED)
sinew_add_test_suite(geometry LIBRARIES sinew::geometry sinew::geometry_internal ${SINEW_QHULL_LIBRARY})
