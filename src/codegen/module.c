#include "codegen/module.h"

#include <assert.h>

#include "base/effort.h"
#include "base/embedded.h"
#include "codegen/compiler.h"

extern const EmbeddedFile embedded_host[];

enum { HELPER_STACK_BYTES = 256 << 10 };

static_assert(offsetof(Arena, next) == offsetof(HostArena, next) &&
                  offsetof(Arena, end) == offsetof(HostArena, end) &&
                  offsetof(Arena, block) == offsetof(HostArena, block),
              "compiled code takes from an arena directly");

// GCC's own jumps need no header, and save only what the function really uses.
static const char escapes[] = "#if defined __GNUC__ && !defined __clang__\n"
                              "typedef void *Escape[5];\n"
                              "#define MARK_ESCAPE(escape) __builtin_setjmp(escape)\n"
                              "#define JUMP_TO(escape) __builtin_longjmp(escape, 1)\n"
                              "#else\n"
                              "#include <setjmp.h>\n"
                              "typedef jmp_buf Escape;\n"
                              "#define MARK_ESCAPE(escape) _setjmp(escape)\n"
                              "#define JUMP_TO(escape) _longjmp(escape, 1)\n"
                              "#endif\n";

static const char attach_function[] =
    "static void take_parameters(const Value *parameters);\n"
    "EXPORT void grundy_attach(Host *given, const Value *parameters) {\n"
    "    attach_host(given);\n"
    "    take_parameters(parameters);\n"
    "}\n";

struct Module {
    Host host; // first, so that its functions can find the module
    Machine *machine;
    Arena lasting;
    const char *stage;
    const int64_t *done;
    void *code;
    void (*attach)(Host *host, const Value *parameters);
    bool uses_parameter[];
};

// Compiled code builds some lists that the interpreter only walks, so running out of memory is
// left for the interpreter to confirm.
static void *take(HostArena *arena, size_t bytes) {
    void *taken = arena_take((Arena *)arena, bytes);
    if (!taken) {
        task_clear(((Arena *)arena)->task);
    }
    return taken;
}

static void release(HostArena *arena, HostMark mark) {
    arena_release((Arena *)arena, (ArenaMark){mark.block, mark.next});
}

static int charge(Host *host, int64_t passes) {
    const Module *module = (Module *)host;
    Task *task = machine_task(module->machine);
    if (module->stage) {
        task_report(task, module->stage, *module->done, 0);
    }
    return task_charge(task, passes / PASSES_PER_STEP);
}

static void write_parameters(const Module *module, Translator *translator, Text *source) {
    const Game *game = machine_game(module->machine);
    text_append(source, "\nstatic void take_parameters(const Value *parameters) {\n");
    for (int i = 0; i < game->parameter_count; i++) {
        if (module->uses_parameter[i]) {
            text_format(source, "    %s = parameters[%d].%s;\n",
                        translator_parameter(translator, i), i,
                        type_is_sequence(game->parameters[i].variable.type) ? "list" : "integer");
        }
    }
    text_append(source, "}\n");
}

Module *module_load(Machine *machine, Translator *translator, const char *headers,
                    const char *rest) {
    Task *task = machine_task(machine);
    int parameter_count = machine_game(machine)->parameter_count;
    Module *module = memory_allocate(task, 1, sizeof *module + parameter_count * sizeof(bool));
    if (!module) {
        return NULL;
    }
    module->machine = machine;
    module->lasting.task = task;
    module->host = (Host){.scratch = (HostArena *)machine_scratch(machine),
                          .lasting = (HostArena *)&module->lasting,
                          .take = take,
                          .release = release,
                          .charge = charge};
    Text source = {.task = task};
    text_format(&source, "%s%s%s", escapes, embedded_host[0].text, headers);
    if (translator_finish(
            translator, translator_format(translator, "%s\n%s", rest, attach_function), &source)) {
        for (int i = 0; i < parameter_count; i++) {
            module->uses_parameter[i] =
                translator_wrote(translator, translator_parameter(translator, i));
        }
        write_parameters(module, translator, &source);
        module->code = source.failed ? NULL : compiler_load(&source);
    }
    text_free(&source);
    if (!module->code) {
        memory_free(module);
        return NULL;
    }
    module->attach = (void (*)(Host *, const Value *))module_function(module, "grundy_attach");
    return module;
}

void module_unload(Module *module) {
    if (module) {
        compiler_unload(module->code);
        arena_free(&module->lasting);
        memory_free(module);
    }
}

ModuleFunction module_function(const Module *module, const char *name) {
    return compiler_function(module->code, name);
}

bool module_attach(Module *module) {
    Machine *machine = module->machine;
    const Game *game = machine_game(machine);
    arena_free(&module->lasting);
    Value *values = arena_allocate(&module->lasting, game->parameter_count + 1, sizeof *values);
    bool ready = values != NULL;
    for (int i = 0; i < game->parameter_count && ready; i++) {
        ready = !module->uses_parameter[i] ||
                (machine_has_parameter(machine, i) && machine_parameter(machine, i, &values[i]) &&
                 value_copy(&module->lasting, WIDTH_64, game->parameters[i].variable.type,
                            values[i], &values[i]));
    }
    if (ready) {
        module->attach(&module->host, values);
    } else if (task_is_invalid(machine_task(machine))) {
        task_clear(machine_task(machine)); // the interpreter reports it if the value is needed
    }
    return ready;
}

void module_prepare_call(Module *module) {
    module->host.helper_floor = (uintptr_t)__builtin_frame_address(0) - HELPER_STACK_BYTES;
}

void module_report(Module *module, const char *stage, const int64_t *done) {
    module->stage = stage;
    module->done = done;
}
