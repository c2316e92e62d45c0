# grundy_internal: the whole library with its internal names, for the program and the tests.

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/[^.]*\\.c$")

# Compiles the files that match a pattern into the library, as `const EmbeddedFile NAME[]`.
function(grundy_embed name pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set(output ${PROJECT_BINARY_DIR}/embedded/${name}.c)
  # The names are part of the command, so that removing a file runs it again.
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${files}" -DOUTPUT=${output}
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    VERBATIM)
  set(library_sources ${library_sources} ${output} PARENT_SCOPE)
endfunction()

grundy_embed(embedded_games games/*.game)
grundy_embed(embedded_support src/codegen/support/*.inc)
grundy_embed(embedded_templates src/drivers/templates/*.inc)
grundy_embed(embedded_io src/emit/templates/*.inc)
grundy_embed(embedded_host src/codegen/host.h)
grundy_embed(embedded_shared src/search/native/shared.h)
grundy_embed(embedded_print_shared src/solver/runner/shared.h)
grundy_embed(embedded_print src/solver/runner/print.inc)

if(GRUNDY_BARE)
  list(FILTER library_sources EXCLUDE REGEX "/src/base/(child|resident)\\.c$")
endif()
add_library(grundy_internal STATIC ${library_sources})
# The guessers loop over examples. At -O2, GCC vectorises only loops whose length it knows.
set(guesser_sources ${library_sources})
list(FILTER guesser_sources INCLUDE REGEX "/src/pattern/")
set_source_files_properties(${guesser_sources} PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
target_include_directories(grundy_internal PUBLIC include src ${XXHASH_INCLUDE_DIRS})
target_compile_definitions(grundy_internal PUBLIC GRUNDY_VERSION_TEXT="${PROJECT_VERSION}"
                                                  GRUNDY_THREADS=$<BOOL:${Threads_FOUND}>
                                                  GRUNDY_PROCESSES=$<NOT:$<BOOL:${GRUNDY_BARE}>>)
target_link_libraries(grundy_internal PUBLIC ${library_dependencies} m ${CMAKE_DL_LIBS}
                                             $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
