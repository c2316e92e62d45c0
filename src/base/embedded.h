// Text files that the build compiles into the library (see grundy_embed in cmake/Library.cmake).
#pragma once

// An array of these ends with an entry whose name is NULL.
typedef struct {
    const char *name; // the file's name, without its folder and extension
    const char *text;
} EmbeddedFile;
