#include "base/error.h"

void error_vformat(struct error *error, struct str file, uint32_t line, const char *format,
		   va_list args)
{
	/* Built aside, so that the arguments may quote the error that is being replaced. */
	struct error fresh = {.line = line};

	buf_add(&fresh.file, file);
	buf_vprintf(&fresh.message, format, args);
	error_free(error);
	*error = fresh;
}

void error_format(struct error *error, struct str file, uint32_t line, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	error_vformat(error, file, line, format, args);
	va_end(args);
}

void error_free(struct error *error)
{
	buf_free(&error->file);
	buf_free(&error->message);
	error->line = 0;
}
