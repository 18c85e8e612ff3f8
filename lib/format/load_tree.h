/* Files that configure a program, such as specs and rules, as trees with stamps. */
#ifndef CONFTSV_FORMAT_LOAD_TREE_H
#define CONFTSV_FORMAT_LOAD_TREE_H

#include "model/tree.h"

/*
 * Reads a file of one document at most, wholly into the arena. Its format is found as that of any
 * config, and is YAML if that fails. An empty YAML file gives a null root.
 */
bool load_file(struct tree *tree, struct arena *arena, const char *name, struct error *error);

/* The same for text that is at hand, which is YAML unless the name has a known suffix. */
bool load_text(struct tree *tree, struct arena *arena, struct str name, struct str text,
	       struct error *error);

/*
 * The same for a YAML value that is to be put into a file. If the text has comments, the tree has
 * origins (format/origin.h), and so keeps them and its quotes. Returns NULL on failure.
 */
struct node *load_yaml_value(struct arena *arena, struct str name, struct str text,
			     struct error *error);

#endif
