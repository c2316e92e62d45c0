# Every tests/FOLDER/NAME_test.c is a cmocka program, and the test FOLDER_NAME.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC grundy_internal PkgConfig::CMOCKA PkgConfig::PNG)

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
foreach(source ${test_sources})
  string(REGEX REPLACE "^(.*)/(.*)_test\\.c$" "\\1_\\2" name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  if(name MATCHES "^cli_")
    target_link_libraries(${name} PRIVATE grundy_cli)
  endif()
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600
                       ENVIRONMENT GRUNDY_PROGRAM=$<TARGET_FILE:grundy>)
endforeach()
