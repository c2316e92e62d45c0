#include "base/resident.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static size_t resident_pages(long process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/statm", process);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return 0;
    }
    char fields[128] = "";
    ssize_t length = read(descriptor, fields, sizeof fields - 1);
    close(descriptor);
    const char *second = length > 0 ? strchr(fields, ' ') : NULL;
    return second ? (size_t)strtoull(second, NULL, 10) : 0;
}

size_t resident_in_group(pid_t group) {
    DIR *processes = opendir("/proc");
    if (!processes) {
        return 0;
    }
    size_t pages = 0;
    for (const struct dirent *entry = readdir(processes); entry; entry = readdir(processes)) {
        long process = isdigit((unsigned char)entry->d_name[0]) ? atol(entry->d_name) : 0;
        if (process > 0 && getpgid((pid_t)process) == group) {
            pages += resident_pages(process);
        }
    }
    closedir(processes);
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}

size_t resident_at_peak(const struct rusage *usage) {
    // A child starts out with its parent's peak, so only a higher one is its own.
    struct rusage own;
    if (getrusage(RUSAGE_SELF, &own) != 0 || usage->ru_maxrss <= own.ru_maxrss) {
        return 0;
    }
#ifdef __APPLE__
    return (size_t)usage->ru_maxrss;
#else
    return (size_t)usage->ru_maxrss * 1024;
#endif
}
