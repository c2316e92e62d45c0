// Text files that the build compiles into the library (see grundy_embed in cmake/Library.cmake).
#pragma once

#include <string.h>

// An array of these ends with an entry whose name is NULL.
typedef struct {
    const char *name; // the file's name, without its folder and extension
    const char *text;
} EmbeddedFile;

// The text of a file that is known to be among them.
static inline const char *embedded_text(const EmbeddedFile *files, const char *name) {
    while (strcmp(files->name, name) != 0) {
        files++;
    }
    return files->text;
}
