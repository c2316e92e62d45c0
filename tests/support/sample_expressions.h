// Expressions of every kind, for tests that compare generated code with the interpreter.
#pragma once

// Rules that declare what the expressions use. Their names mean something else in C, C++, Python or
// the support code.
extern const char sample_declarations[];

// Each is the items of one `print` statement.
extern const char *const sample_expressions[];
extern const int sample_expression_count;
