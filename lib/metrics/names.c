#include "metrics/names.h"

#include "base/table.h"
#include "cmd/output.h"

struct lister {
	struct row row;
	struct arena *arena;
	struct table seen;
};

static void list(struct lister *lister, struct expr *expr)
{
	static const char *const constants[] = {"None", "True", "False", NULL};

	if (expr->kind == EXPR_NAME && str_lookup(expr->text, constants) < 0 &&
	    !table_add(&lister->seen, lister->arena, &expr->text)) {
		lister->row.value = expr->text;
		row_write(&lister->row);
	}
	for (struct expr *operand = expr->first; operand; operand = operand->next)
		list(lister, operand);
}

void names_write(const struct row *row, struct expr *tree, struct arena *scratch)
{
	list(&(struct lister){.row = *row, .arena = scratch}, tree);
}
