/*
 * From an intended tree to pieces. A table's keys are in the order in which the file first names
 * them, and its pairs cannot follow the headers of its other children. So the order is kept exactly
 * only in a table where a row asks for a move. Elsewhere a new pair follows the last pair, and all
 * that is old stays where it is.
 */
#ifndef CONFTSV_FORMAT_TOML_PLAN_H
#define CONFTSV_FORMAT_TOML_PLAN_H

#include "format/toml/piece.h"
#include "model/source.h"

/* Both give the pieces in their new order: the file's sections, or an inline table's pairs. */
toml_pieces toml_plan_file(const struct source *source, const struct node *root);
toml_pieces toml_plan_inline_table(const struct source *source, const struct node *table);

#endif
