/* How the library hands a failure to its caller, who decides when to report it. */
#ifndef CONFTSV_BASE_ERROR_H
#define CONFTSV_BASE_ERROR_H

#include "base/buf.h"

/* All zero is "no error". It owns copies of its texts. */
struct error {
	struct buf file; /* empty: no file */
	uint32_t line;   /* 0: no line */
	struct buf message;
};

void error_format(struct error *error, struct str file, uint32_t line, const char *format, ...)
	PRINTF(4, 5);
void error_vformat(struct error *error, struct str file, uint32_t line, const char *format,
		   va_list args) PRINTF(4, 0);

/* Replaces the error and is false, so that a function can fail with `return FAIL(...)`. */
#define FAIL(...) (error_format(__VA_ARGS__), false)

static inline bool error_is_set(const struct error *error)
{
	return error->message.len > 0;
}

/* Leaves "no error". */
void error_free(struct error *error);

#endif
