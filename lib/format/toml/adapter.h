/* toml++ behind a C interface. It judges the text and gives its structure and its strings. */
#ifndef CONFTSV_FORMAT_TOML_ADAPTER_H
#define CONFTSV_FORMAT_TOML_ADAPTER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum toml_kind { TOML_STRING, TOML_INT, TOML_FLOAT, TOML_BOOL, TOML_DATE, TOML_TABLE, TOML_ARRAY };

/* A scalar, or an empty table or array. */
struct toml_value {
	enum toml_kind kind;
	uint32_t line, column; /* from 1, in code points */
	const char *string;
	size_t length;
	int64_t integer;
};

/* Keys come sorted, not in file order. */
struct toml_visitor {
	void *context;
	/* `key` is NULL for an array's item. Returns what leave gets. */
	size_t (*enter)(void *context, const char *key, size_t length_or_index);
	void (*leave)(void *context, size_t entered);
	void (*value)(void *context, const struct toml_value *value);
	/* Instead of all the others. */
	void (*refuse)(void *context, uint32_t line, const char *reason, size_t length);
	void (*out_of_memory)(void); /* must not return */
};

/* The caller must have bounded the nesting: toml++ recurses on every part of a dotted key. */
void toml_visit(const char *text, size_t length, const struct toml_visitor *visitor);

#ifdef __cplusplus
}
#endif

#endif
