// Each compilation has a fresh private folder, which is removed once the code is loaded.
#include "codegen/compiler.h"

#if GRUNDY_PROCESSES

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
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

// Unlike file_write_all it does not wait for the disk, and a failure is no error.
static bool write_file(const char *path, const char *bytes, size_t length) {
    FILE *file = path ? fopen(path, "wb") : NULL;
    if (!file) {
        return false;
    }
    bool written = fwrite(bytes, 1, length, file) == length;
    return fclose(file) == 0 && written;
}

// `specs` is NULL or one more flag. Returns the compiler's exit status, or -1 where it has none.
static int compile(const Text *source, Arena *arena, const char *folder, const char *path,
                   const char *specs) {
    // It may have arguments, as in "ccache gcc".
    const char *command = getenv("CC");
    command = command && command[strspn(command, " \t")] ? command : "cc";
    // The compiler's own temporary files go into the folder too, in case it is interrupted.
    const char *arguments[MOST_ARGUMENTS] = {"env", arena_format(arena, "TMPDIR=%s", folder)};
    char *words = arena_copy(arena, command, strlen(command));
    if (!words || !arguments[1]) {
        return -1;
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
    int status = exited ? result.code : -1;
    process_result_free(&result);
    task_forgive_invalid(source->task);
    return status;
}

// Returns whether there is a library at `path`.
static bool compile_somehow(const Text *source, Arena *arena, const char *folder,
                            const char *path) {
    const char *specs = arena_format(arena, "%s/specs", folder);
    const char *flag = write_file(specs, gcc_specs, strlen(gcc_specs))
                           ? arena_format(arena, "-specs=%s", specs)
                           : NULL;
    int status = compile(source, arena, folder, path, flag);
    // GCC before 12 does not know all of those flags.
    return (status > 0 && flag ? compile(source, arena, folder, path, NULL) : status) == 0;
}

// dlopen gives back what it has loaded from the same file or path, so each copy has its own.
static int load_copies(Arena *arena, const char *path, void **codes, int most) {
    Text image = {.task = arena->task};
    most = most > 1 && file_read_all(path, SIZE_MAX, &image) ? most : 1;
    task_forgive_invalid(arena->task);
    int count = 0;
    for (; count < most; count++) {
        const char *own = count > 0 ? arena_format(arena, "%s.%d", path, count) : path;
        bool exists = count == 0 || write_file(own, image.bytes, image.length);
        codes[count] = exists ? dlopen(own, RTLD_NOW | RTLD_LOCAL) : NULL;
        if (!codes[count]) {
            break;
        }
    }
    text_free(&image);
    return count;
}

int compiler_load(const Text *source, void **codes, int most) {
    Arena arena = {.task = source->task};
    const char *folder = folder_create(&arena);
    int count = 0;
    if (folder) {
        const char *path = arena_format(&arena, "%s/rules-%.0f.so", folder, 1e6 * clock_seconds());
        if (path && compile_somehow(source, &arena, folder, path)) {
            count = load_copies(&arena, path, codes, most);
        }
        folder_remove(folder);
    }
    arena_free(&arena);
    return count;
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

int compiler_load(const Text *source, void **codes, int most) {
    (void)source, (void)codes, (void)most;
    return 0;
}

void compiler_unload(void *code) {
    (void)code;
}

void (*compiler_function(void *code, const char *name))(void) {
    (void)code, (void)name;
    return NULL;
}

#endif
