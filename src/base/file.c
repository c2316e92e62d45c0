#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

// Appends all of a stream to `text`. `name` is what an error calls it, and more than `limit` bytes
// is an error.
static bool stream_read_all(FILE *stream, const char *name, size_t limit, Text *text) {
    char block[16384];
    size_t total = 0;
    while (!feof(stream)) {
        size_t length = fread(block, 1, sizeof block, stream);
        if (ferror(stream)) {
            if (errno != EINTR) {
                return task_invalid(text->task, NOWHERE, "cannot read %s: %s", name,
                                    strerror(errno));
            }
            clearerr(stream);
        }
        total += length;
        if (total > limit) {
            return task_invalid(text->task, NOWHERE, "%s is longer than the limit of %zu MiB", name,
                                limit >> 20);
        }
        text_append_bytes(text, block, length);
        if (text->failed || !task_poll(text->task)) {
            return false;
        }
    }
    return true;
}

bool file_read_all(const char *path, size_t limit, Text *text) {
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        return task_invalid(text->task, NOWHERE, "cannot read %s: %s", path, strerror(errno));
    }
    bool read = stream_read_all(stream, path, limit, text);
    fclose(stream);
    return read;
}

uint64_t file_read_number(const char *path, const char *label) {
    FILE *file = fopen(path, "re");
    if (!file) {
        return 0;
    }
    char line[128];
    bool found = false;
    while (!found && fgets(line, sizeof line, file)) {
        found = starts_with(line, label);
    }
    fclose(file);
    return found ? strtoull(line + strlen(label), NULL, 10) : 0;
}

bool file_require_absent(Task *task, const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 ||
           task_invalid(task, NOWHERE, "%s exists already (--force replaces it)", path);
}

static bool write_failed(Replacement *replacement) {
    task_record(replacement->task, FAILURE_INVALID, NOWHERE, "cannot write %s: %s",
                replacement->path, strerror(errno));
    replacement_abandon(replacement);
    return false;
}

// Creates a file of a new name, with the permissions of the one that it replaces.
static bool open_temporary(Replacement *replacement, const struct stat *old) {
    Text name = {.task = replacement->task};
    int descriptor = -1;
    for (int attempt = 0; descriptor < 0; attempt++) {
        text_truncate(&name, 0);
        text_format(&name, "%s.%ld-%d.tmp", replacement->path, (long)getpid(), attempt);
        descriptor =
            name.failed ? -1 : open(name.bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && (name.failed || errno != EEXIST)) {
            text_free(&name);
            return false;
        }
    }
    replacement->temporary_path = name.bytes;
    if (old) {
        fchmod(descriptor, old->st_mode & 0777);
    }
    replacement->stream = fdopen(descriptor, "wb");
    if (!replacement->stream) {
        close(descriptor);
    }
    return replacement->stream != NULL;
}

bool replacement_open(Task *task, const char *path, Replacement *replacement) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    bool direct = exists && !S_ISREG(old.st_mode);
    // Renaming over a symbolic link would replace the link and not its file.
    char resolved[PATH_MAX];
    Text final = {.task = task};
    text_format(&final, "%s", exists && !direct && realpath(path, resolved) ? resolved : path);
    *replacement = (Replacement){.task = task, .path = final.bytes};
    if (!final.bytes) {
        return task_invalid(task, NOWHERE, "the name of the file to write is empty");
    }
    if (direct) {
        replacement->stream = fopen(path, "wbe");
        return replacement->stream || write_failed(replacement);
    }
    return open_temporary(replacement, exists ? &old : NULL) || write_failed(replacement);
}

bool replacement_close(Replacement *replacement) {
    FILE *stream = replacement->stream;
    if (fflush(stream) != 0 || ferror(stream) ||
        (replacement->temporary_path && fsync(fileno(stream)) != 0)) {
        return write_failed(replacement);
    }
    replacement->stream = NULL;
    return fclose(stream) == 0 || write_failed(replacement);
}

bool replacement_commit(Replacement *replacement) {
    if (replacement->stream && !replacement_close(replacement)) {
        return false;
    }
    const char *temporary = replacement->temporary_path;
    if (temporary && rename(temporary, replacement->path) != 0) {
        return write_failed(replacement);
    }
    memory_free(replacement->temporary_path);
    memory_free(replacement->path);
    *replacement = (Replacement){0};
    return true;
}

void replacement_abandon(Replacement *replacement) {
    if (replacement->stream) {
        fclose(replacement->stream);
    }
    if (replacement->temporary_path) {
        unlink(replacement->temporary_path);
    }
    memory_free(replacement->temporary_path);
    memory_free(replacement->path);
    *replacement = (Replacement){0};
}

bool file_write_all(Task *task, const char *path, const void *bytes, size_t length) {
    Replacement replacement;
    if (!replacement_open(task, path, &replacement)) {
        return false;
    }
    if (length > 0) {
        fwrite(bytes, 1, length, replacement.stream);
    }
    return replacement_commit(&replacement);
}
