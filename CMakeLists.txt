cmake_minimum_required(VERSION 3.18)
project(grundy VERSION 0.1.0 LANGUAGES C DESCRIPTION "A solver for two-player games")

option(GRUNDY_TESTS "Build the tests" OFF)
option(GRUNDY_STRICT "Treat warnings as errors" OFF)
option(GRUNDY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(GRUNDY_BARE "Build without threads, child processes or compiling at run time" OFF)
option(GRUNDY_FUZZ "Build the fuzzers, with Clang's libFuzzer" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Assertions stay on in the default build: a crash is better than a wrong answer.
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()
add_compile_definitions(_GNU_SOURCE _DARWIN_C_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wwrite-strings -Wundef
                    -Wno-overlength-strings)
if(GRUNDY_STRICT)
  add_compile_options(-Werror)
endif()
if(GRUNDY_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(GRUNDY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(PkgConfig REQUIRED)
find_package(Iconv REQUIRED)
if(NOT GRUNDY_BARE)
  find_package(Threads)
endif()
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(XXHASH REQUIRED libxxhash)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(EDIT REQUIRED IMPORTED_TARGET libedit)

include(cmake/Library.cmake)

# grundy_cli: the program without its entry point, which the tests and the manual's generator share.
file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER program_sources EXCLUDE REGEX "/src/cli/main\\.c$")
add_library(grundy_cli STATIC ${program_sources})
target_link_libraries(grundy_cli PUBLIC grundy_internal PkgConfig::PNG PkgConfig::EDIT)

add_executable(grundy src/cli/main.c)
target_link_libraries(grundy PRIVATE grundy_cli)

if(NOT GRUNDY_SANITIZE)
  include(cmake/Install.cmake)
endif()
if(GRUNDY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GRUNDY_TESTS OR GRUNDY_FUZZ)
  add_subdirectory(fuzz)
endif()
