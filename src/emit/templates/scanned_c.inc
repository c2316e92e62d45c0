#define peek_byte() ungetc(getchar(), stdin)

#define pass_byte getchar
