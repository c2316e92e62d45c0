#include "contest/build.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/process.h"
#include "base/unicode.h"

enum {
    LONGEST_SOURCE = 64 << 20,
    LONGEST_COMPLAINT = 800, // bytes of the compiler's messages, which must fit in an Error
    CANNOT_START = 126,      // the shell's statuses from here on
    MOST_OWN_WORDS = 5,      // of a command, before the user's arguments
};

// In each script $1 is the source and $2 the folder. Warnings would bury the errors. Many solutions
// read from a file unless ONLINE_JUDGE is defined.
static const char BUILD_C[] =
    "TMPDIR=$2 exec ${CC:-cc} -O2 -w -DONLINE_JUDGE $CFLAGS -x c \"$1\" -o \"$2/main\" -lm";
static const char BUILD_CPP[] = "TMPDIR=$2 exec ${CXX:-c++} -O2 -w -std=gnu++2a -DONLINE_JUDGE "
                                "$CXXFLAGS -x c++ \"$1\" -o \"$2/main\"";
static const char BUILD_JAVA[] = "exec javac -nowarn -encoding UTF-8 \"$1\"";

// It prints the interpreter's own path, since `python3` is often a wrapper that is slow to start.
static const char CHECK_PYTHON[] =
    "exec ${PYTHON:-python3} -c 'import sys\n"
    "sys.tracebacklimit = 0\n"
    "compile(open(sys.argv[1], \"rb\").read(), sys.argv[1], \"exec\")\n"
    "sys.stdout.write(sys.executable)' \"$1\"";

typedef struct {
    Build *build;
    Task *task;
    const char *name; // of the file, as the user gave it
    const char *path; // to give a compiler
    Text source;
    Text printed; // by the compiler
    const char **words;
    int word_count;
} Builder;

static bool add_word(Builder *builder, const char *word) {
    builder->words[builder->word_count++] = word;
    return word != NULL;
}

// Gives as many whole lines of the compiler's messages as fit.
static bool refuse(Builder *builder, const ProcessResult *result) {
    Text messages = {.task = builder->task};
    unicode_append_valid(&messages, text_string(&result->errors), result->errors.length);
    const char *text = text_string(&messages);
    size_t length = 0;
    for (size_t i = 0; i < messages.length && i < LONGEST_COMPLAINT; i++) {
        length = text[i] == '\n' ? i : length;
    }
    bool is_missing = result->end == PROCESS_EXITED && result->code >= CANNOT_START;
    task_record(builder->task, FAILURE_INVALID, NOWHERE, "%s %s:\n%.*s%s", builder->name,
                is_missing ? "needs a compiler that cannot be started" : "does not compile",
                length > 0 ? (int)length : LONGEST_COMPLAINT, text,
                messages.length > LONGEST_COMPLAINT ? "\n..." : "");
    text_free(&messages);
    return false;
}

static bool compile(Builder *builder, const char *script) {
    const char *command[] = {"/bin/sh", "-c", script, "sh", builder->path, builder->build->folder,
                             NULL};
    ProcessResult result;
    bool done = process_run(builder->task, &(ProcessRequest){.arguments = command}, &result) &&
                ((result.end == PROCESS_EXITED && result.code == 0) || refuse(builder, &result));
    text_append(&builder->printed, text_string(&result.output));
    process_result_free(&result);
    return done && !builder->printed.failed;
}

static bool build_native(Builder *builder, const char *script) {
    Build *build = builder->build;
    return compile(builder, script) &&
           add_word(builder, arena_format(&build->arena, "%s/main", build->folder));
}

static bool build_python(Builder *builder, const char *script) {
    return compile(builder, script) &&
           add_word(builder, text_finish(&builder->printed, &builder->build->arena)) &&
           add_word(builder, builder->path);
}

static bool is_in_java_name(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (unsigned char)byte > 127;
}

// The length of the name, comment, literal or other character at the start of some Java.
static size_t java_token_length(const char *text) {
    size_t length = 1;
    if (text[0] == '/' && text[1] == '/') {
        return strcspn(text, "\n");
    }
    if (text[0] == '/' && text[1] == '*') {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end - text) + 2 : strlen(text);
    }
    if (text[0] == '"' || text[0] == '\'') {
        while (text[length] && text[length] != text[0]) {
            length += text[length] == '\\' && text[length + 1] ? 2 : 1;
        }
        return length + (text[length] != '\0');
    }
    while (is_in_java_name(text[0]) && is_in_java_name(text[length])) {
        length++;
    }
    return length;
}

// What the outermost level of a Java source declares.
typedef struct {
    const char *public_class; // or NULL
    const char *main_class;   // the one with the method `main`
} JavaClasses;

// It also blanks out a `package` line, which an editor adds and a judge does not want.
static JavaClasses find_java_classes(Arena *arena, char *text) {
    JavaClasses classes = {NULL, "Main"};
    const char *latest = classes.main_class;
    const char *previous = "";
    bool is_public = false;
    for (size_t length = 0, depth = 0; *text; text += length) {
        length = java_token_length(text);
        depth += (*text == '{') - (*text == '}');
        const char *word = is_in_java_name(*text) ? arena_copy(arena, text, length) : NULL;
        if (!word || depth > 1) {
            continue;
        }
        if (depth == 0 && strcmp(word, "package") == 0) {
            memset(text, ' ', strcspn(text, ";") + (strchr(text, ';') != NULL));
        } else if (depth == 0 && strcmp(previous, "class") == 0) {
            latest = word;
            classes.public_class = is_public ? word : classes.public_class;
            is_public = false;
        } else if (strcmp(previous, "void") == 0 && strcmp(word, "main") == 0) {
            classes.main_class = latest;
        }
        is_public |= depth == 0 && strcmp(word, "public") == 0;
        previous = word;
    }
    return classes;
}

// Judges take `public class Main` in a file of any name, so a copy gets the name that javac wants.
static bool build_java(Builder *builder, const char *script) {
    Build *build = builder->build;
    Text *source = &builder->source;
    text_append(source, "\n");
    if (!unicode_normalise(source) || source->failed) {
        return false;
    }
    JavaClasses classes = find_java_classes(&build->arena, source->bytes);
    builder->path = arena_format(&build->arena, "%s/%s.java", build->folder,
                                 classes.public_class ? classes.public_class : classes.main_class);
    return !task_failed(builder->task) &&
           file_write_all(builder->task, builder->path, source->bytes, source->length) &&
           compile(builder, script) && add_word(builder, "java") && add_word(builder, "-Xss256m") &&
           add_word(builder, "-cp") && add_word(builder, build->folder) &&
           add_word(builder, classes.main_class);
}

typedef struct {
    const char *extension;
    bool (*build)(Builder *builder, const char *script);
    const char *script;
} Toolchain;

static const Toolchain *find_toolchain(const char *name) {
    static const Toolchain toolchains[] = {
        {".c", build_native, BUILD_C},       {".cpp", build_native, BUILD_CPP},
        {".cc", build_native, BUILD_CPP},    {".cxx", build_native, BUILD_CPP},
        {".py", build_python, CHECK_PYTHON}, {".java", build_java, BUILD_JAVA}};
    const char *dot = strrchr(name, '.');
    for (int i = 0; dot && i < COUNT_OF(toolchains); i++) {
        if (strcasecmp(dot, toolchains[i].extension) == 0) {
            return &toolchains[i];
        }
    }
    return NULL;
}

// Whether the system can start it as it is. Some file systems call every file executable.
static bool is_script(const Builder *builder) {
    const char *source = text_string(&builder->source);
    return strchr(builder->name, '/') && access(builder->name, X_OK) == 0 &&
           starts_with(source, "#!") && !memchr(source, '\r', strcspn(source, "\n"));
}

static bool build_file(Builder *builder, const Toolchain *toolchain, const char *const *words) {
    Build *build = builder->build;
    size_t count = 1;
    while (words[count]) {
        count++;
    }
    builder->words = arena_allocate(&build->arena, MOST_OWN_WORDS + count, sizeof *words);
    builder->path = arena_format(&build->arena, "%s%s", *words[0] == '-' ? "./" : "", words[0]);
    build->folder = builder->words && builder->path ? folder_create(&build->arena) : NULL;
    if (!build->folder) {
        return task_invalid(builder->task, NOWHERE, "cannot make a folder to build %s in: %s",
                            builder->name, strerror(errno));
    }
    if (!toolchain->build(builder, toolchain->script)) {
        return false;
    }
    memcpy(builder->words + builder->word_count, words + 1, count * sizeof *words);
    build->command = builder->words;
    return true;
}

bool build_knows_language(const char *name) {
    return find_toolchain(name) != NULL;
}

bool build_open(Build *build, Task *task, const char *const *words) {
    *build = (Build){.command = words, .arena = {.task = task}};
    const Toolchain *toolchain = find_toolchain(words[0]);
    // A name that is no file here may be a program in PATH.
    if (!toolchain || access(words[0], F_OK) != 0) {
        return true;
    }
    Builder builder = {build, task, words[0], .source = {.task = task}, .printed = {.task = task}};
    bool done = file_read_all(words[0], LONGEST_SOURCE, &builder.source) &&
                (is_script(&builder) || build_file(&builder, toolchain, words));
    text_free(&builder.source);
    text_free(&builder.printed);
    return done;
}

void build_close(Build *build) {
    if (build->folder) {
        folder_remove(build->folder);
    }
    arena_free(&build->arena);
}
