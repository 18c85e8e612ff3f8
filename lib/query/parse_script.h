/* Reading tsvedit's edits from the words of its command line. */
#ifndef CONFTSV_QUERY_PARSE_SCRIPT_H
#define CONFTSV_QUERY_PARSE_SCRIPT_H

#include "query/edit_script.h"

/* How many arguments the word takes as the start of an edit; 0 if it starts none. */
size_t script_argument_count(const char *word);

/* It reads the files that the edits name. Call script_free after a failure too. */
bool script_parse(struct edit_script *script, arg_list words, struct error *error);

/* False if no edit can match in a file with this text. */
bool script_may_match(const struct edit_script *script, struct str text);

void script_free(struct edit_script *script);

#endif
