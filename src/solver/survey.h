// Families of games for a survey, and the periods of subtraction sets without the cost of rules.
#pragma once

#include "solver/solver.h"

enum { MOST_SUBSET_AMOUNTS = 62 };

typedef enum { SURVEY_SUBSETS, SURVEY_OCTAL, SURVEY_FILE } SurveyKind;

typedef struct {
    SurveyKind kind;
    int64_t count;    // of games
    int64_t smallest; // the least amount of the subsets
    Text file;
    VECTOR(const char *) lines; // those of `file` that name a game
} Survey;

// Reads "subsets:1..22", "octal:3" or else a file. End with survey_close, even after a failure.
bool survey_open(Task *task, const char *family, Survey *survey);

void survey_close(Survey *survey);

// Appends the name of a game, or its rules where the file has them.
void survey_name(const Survey *survey, int64_t index, Text *name);

// Receives a pattern, which lasts until it returns.
typedef void (*PatternVisitor)(void *data, const Pattern *pattern);

// Finds what solver_pattern would for one of the subsets. The formula has only its text.
bool survey_subset(Task *task, const Survey *survey, int64_t index, bool misere, Measure measure,
                   const SolverOptions *options, PatternVisitor visit, void *data);
