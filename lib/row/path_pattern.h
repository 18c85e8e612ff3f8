/*
 * Path patterns: a star matches within one segment, a segment of two stars matches any number
 * of segments, and a key matches with or without its mark. "." is the root.
 */
#ifndef CONFTSV_ROW_PATH_PATTERN_H
#define CONFTSV_ROW_PATH_PATTERN_H

#include "base/mem.h"
#include "base/str.h"

/* Patterns are written as paths are, and path_check checks them. Both must have passed it. */
bool pattern_matches(struct str pattern, struct str path);

bool pattern_matches_segment(struct str glob, struct str segment);

/* Whether the path is at or below one that matches. */
bool pattern_covers(struct str pattern, struct str path);

typedef VEC(struct str) pattern_list;

bool patterns_cover(const pattern_list *patterns, struct str path);

#endif
