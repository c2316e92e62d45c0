# Builds the example against an installed Grundy, with each kind of library.
cmake_minimum_required(VERSION 3.18)
project(grundy_example C)
find_package(grundy 0.1 REQUIRED)

add_executable(solve solve.c)
target_link_libraries(solve PRIVATE grundy::grundy)

add_executable(solve_static solve.c)
target_link_libraries(solve_static PRIVATE grundy::static)
