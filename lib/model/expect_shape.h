/* Checking the shape of a file that configures a program: rules, specs, section maps. */
#ifndef CONFTSV_MODEL_EXPECT_SHAPE_H
#define CONFTSV_MODEL_EXPECT_SHAPE_H

#include "model/tree.h"

struct shape_check {
	struct str file;
	struct error *error;
};

#define SHAPE_FAIL(shape, node, ...) FAIL((shape)->error, (shape)->file, (node)->line, __VA_ARGS__)

/* NULL and null pass as empty. `what` names the node in the message. */
bool expect_type(const struct shape_check *shape, const struct node *node, enum type kind,
		 const char *what);

/* A mapping with no keys but these, which end with NULL. */
bool expect_keys(const struct shape_check *shape, const struct node *node, const char *const *keys,
		 const char *what);

/* Sets *choice to the index of the node's text among the words. NULL leaves it alone. */
bool expect_word(const struct shape_check *shape, const struct node *node, const char *const *words,
		 int *choice);

/* The same for one word or a list of them: *chosen gets a bit for each. */
bool expect_words(const struct shape_check *shape, const struct node *node,
		  const char *const *words, unsigned *chosen);

#endif
