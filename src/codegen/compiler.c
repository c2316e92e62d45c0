// Each compilation has a fresh private folder, which is removed once the code is loaded.
#include "codegen/compiler.h"

#if GRUNDY_PROCESSES

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/folder.h"
#include "base/process.h"

enum { MOST_ARGUMENTS = 64, MOST_SECONDS = 20, MOST_OUTPUT = 1 << 20 };

static const char *const flags[] = {
    "-O1", // -O2 takes half as long again to compile, and the code is no faster

    "-ftree-vectorize",
    "-fexpensive-optimizations", // without it GCC leaves wide registers dirty, which slows the
                                 // caller
    "--param=vect-epilogues-nomask=0", // GCC would compile each vector loop once more, for its end
    "-w",
    "-ffreestanding",
    "-pipe",
    "-fPIC",
    "-shared",
    "-fno-stack-protector",
    "-fno-strict-aliasing",
    "-fno-asynchronous-unwind-tables",
#ifdef __linux__
    "-nostdlib", // links in half the time; the C library is loaded already
#endif
    "-x",
    "c",
    "-",
    "-o",
};

// A spec file for GCC, which Clang ignores where it would refuse the flags. These passes of -O1
// take a third of GCC's time, and gain next to nothing on generated code. A pragma could skip them
// too, but GCC would then switch its options for every function.
static const char gcc_specs[] =
    "*self_spec:\n"
    "+ -fno-thread-jumps -fno-tree-dominator-opts -fno-tree-slp-vectorize -fno-tree-bit-ccp "
    "-fno-tree-pta -fno-ipa-modref -fno-ipa-pure-const -fno-ipa-reference -fno-ipa-profile "
    "-fno-tree-dse -fno-dse -fno-dce -fno-tree-sra -fno-tree-slsr -fno-tree-sink -fno-tree-reassoc "
    "-fno-ssa-backprop -fno-tree-phiprop -fno-tree-builtin-call-dce -fno-tree-copy-prop "
    "-fno-cprop-registers -fno-shrink-wrap -fno-compare-elim -fno-move-loop-stores "
    "-fno-if-conversion2 -fno-forward-propagate -fno-move-loop-invariants "
    "-fno-predictive-commoning -fira-region=one -ftrack-macro-expansion=0"
#ifdef __linux__
    // Without collect2 and its plugin, linking takes half the time.
    " -fno-use-linker-plugin\n\n*linker:\nld"
#endif
    "\n\n";

// Gives the flag that names the file, or NULL.
static const char *write_specs(Arena *arena, const char *folder) {
    const char *path = arena_format(arena, "%s/specs", folder);
    FILE *file = path ? fopen(path, "w") : NULL;
    if (!file) {
        return NULL;
    }
    bool written = fputs(gcc_specs, file) >= 0;
    return fclose(file) == 0 && written ? arena_format(arena, "-specs=%s", path) : NULL;
}

// `specs` is NULL or one more flag. Notes whether the compiler ran and reported an error.
static void *compile(const Text *source, Arena *arena, const char *folder, const char *specs,
                     bool *is_refused) {
    // It may have arguments, as in "ccache gcc".
    const char *command = getenv("CC");
    command = command && command[strspn(command, " \t")] ? command : "cc";
    // dlopen gives back what it has loaded from the same path, so no two live ones share a path.
    const char *path = arena_format(arena, "%s/rules-%.0f.so", folder, 1e6 * clock_seconds());
    // The compiler's own temporary files go into the folder too, in case it is interrupted.
    const char *arguments[MOST_ARGUMENTS] = {"env", arena_format(arena, "TMPDIR=%s", folder)};
    char *words = arena_copy(arena, command, strlen(command));
    if (!words || !path || !arguments[1]) {
        return NULL;
    }
    int count = 2;
    char *rest = NULL;
    for (char *word = strtok_r(words, " \t", &rest);
         word && count < MOST_ARGUMENTS - COUNT_OF(flags) - 8;
         word = strtok_r(NULL, " \t", &rest)) {
        arguments[count++] = word;
    }
    memcpy(arguments + count, flags, sizeof flags);
    count += COUNT_OF(flags);
    arguments[count++] = path;
#ifdef __x86_64__
    // -march=native would take a tenth of the time to find this out.
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        arguments[count++] = "-mavx2";
        arguments[count++] = "-mbmi";
        arguments[count++] = "-mbmi2";
        arguments[count++] = "-mlzcnt"; // every processor with BMI2 has it
    }
#endif
#ifdef __linux__
    arguments[count++] = "-lgcc";
#endif
    arguments[count] = specs;
    ProcessRequest request = {.arguments = arguments,
                              .input = text_string(source),
                              .input_length = source->length,
                              .seconds = MOST_SECONDS,
                              .output_limit = MOST_OUTPUT};
    ProcessResult result;
    bool exited = process_run(source->task, &request, &result) && result.end == PROCESS_EXITED;
    void *code = exited && result.code == 0 ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    *is_refused = exited && result.code != 0;
    process_result_free(&result);
    task_forgive_invalid(source->task);
    return code;
}

void *compiler_load(const Text *source) {
    Arena arena = {.task = source->task};
    const char *folder = folder_create(&arena);
    void *code = NULL;
    if (folder) {
        const char *specs = write_specs(&arena, folder);
        bool is_refused = false;
        code = compile(source, &arena, folder, specs, &is_refused);
        if (is_refused && specs) { // GCC before 12 does not know all of those flags
            code = compile(source, &arena, folder, NULL, &is_refused);
        }
        folder_remove(folder);
    }
    arena_free(&arena);
    return code;
}

void compiler_unload(void *code) {
    dlclose(code);
}

void (*compiler_function(void *code, const char *name))(void) {
    void *address = dlsym(code, name);
    void (*function)(void) = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

#else

void *compiler_load(const Text *source) {
    (void)source;
    return NULL;
}

void compiler_unload(void *code) {
    (void)code;
}

void (*compiler_function(void *code, const char *name))(void) {
    (void)code, (void)name;
    return NULL;
}

#endif
