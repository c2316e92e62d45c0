# find_package(grundy) gives grundy::grundy, the shared library, and grundy::static.
include(${CMAKE_CURRENT_LIST_DIR}/grundy-targets.cmake)
