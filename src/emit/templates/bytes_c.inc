static char input_line[1 << 16];

static char *input_cursor = input_line;

// The next byte or EOF. This is several times as fast as getchar.
static inline int peek_byte(void) {
    if (!*input_cursor && !fgets(input_cursor = input_line, sizeof input_line, stdin)) {
        *input_cursor = 0;
        return EOF;
    }
    return (unsigned char)*input_cursor;
}

#define pass_byte() input_cursor++

// Passes white space, and gives the next byte without taking it.
static inline int next_byte(int stops_at_line_end) {
    int byte;
    while ((byte = peek_byte()) != EOF && byte <= ' ' && !(stops_at_line_end && byte == '\n')) {
        pass_byte();
    }
    return byte;
}
