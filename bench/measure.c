// measure RUNS INPUT OUTPUT COMMAND...
//
// Runs a command RUNS times with those files as its standard input and output, and prints the least
// wall time in seconds, the least processor time (children included) and the peak memory in bytes.
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
enum { BYTES_PER_UNIT = 1 };
#else
enum { BYTES_PER_UNIT = 1024 };
#endif

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double seconds(struct timeval time) {
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

int main(int count, char **arguments) {
    if (count < 5) {
        fputs("usage: measure RUNS INPUT OUTPUT COMMAND...\n", stderr);
        return 2;
    }
    double wall = INFINITY;
    double processor = INFINITY;
    long peak = 0;
    for (long run = strtol(arguments[1], NULL, 10); run > 0; run--) {
        double start = now();
        pid_t child = fork();
        if (child == 0) {
            int input = open(arguments[2], O_RDONLY);
            int output = open(arguments[3], O_WRONLY | O_CREAT | O_TRUNC, 0666);
            if (dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0) {
                execvp(arguments[4], arguments + 4);
            }
            perror(arguments[4]);
            _exit(127);
        }
        int status = 0;
        struct rusage usage;
        // Status 3 is an answer that is not certain, such as a game with no period yet.
        if (child < 0 || wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status) ||
            (WEXITSTATUS(status) != 0 && WEXITSTATUS(status) != 3)) {
            fprintf(stderr, "measure: %s failed\n", arguments[4]);
            return 1;
        }
        wall = fmin(wall, now() - start);
        processor = fmin(processor, seconds(usage.ru_utime) + seconds(usage.ru_stime));
        peak = usage.ru_maxrss > peak ? usage.ru_maxrss : peak;
    }
    printf("%.6f %.6f %ld\n", wall, processor, peak * BYTES_PER_UNIT);
    return 0;
}
