/* The limits that conftsv(7) states. */
#ifndef CONFTSV_BASE_LIMITS_H
#define CONFTSV_BASE_LIMITS_H

/* Levels in a document, a path or an expression. Every recursion relies on it. */
#define LIMIT_DEPTH 256
#define LIMIT_DEPTH_MESSAGE "nested deeper than the limit of 256 levels"

/* What aliases may add to one file. */
#define LIMIT_ALIAS_ROWS 5000000
#define LIMIT_ALIAS_BYTES (1ULL << 30)

/* One input file. Offsets into a file therefore fit 32 bits. */
#define LIMIT_FILE_BYTES (1ULL << 31)

#endif
