/* The style of a new YAML value, going by its neighbours. `column` is where the value starts. */
#ifndef CONFTSV_FORMAT_YAML_CHOOSE_STYLE_H
#define CONFTSV_FORMAT_YAML_CHOOSE_STYLE_H

#include "format/neighbours.h"

/* For a string on one line, or the quotes around several. Plain means only where needed. */
enum style yaml_choose_quotes(struct neighbours *neighbours, const struct node *node, bool in_flow);

/* How a string outside brackets is spread over lines. */
struct text_style {
	enum style style;  /* literal, folded, or else plain, whatever its quotes */
	size_t width;      /* 0: no line is wrapped */
	bool starts_below; /* on the line after its key */
};

struct text_style yaml_choose_text_style(struct neighbours *neighbours, const struct node *node,
					 size_t column);

/* Whether a collection with children goes in brackets on one line. */
bool yaml_chooses_flow(struct neighbours *neighbours, const struct node *node, size_t column);

/* How much further in than its key the dashes of a sequence stand. */
size_t yaml_choose_sequence_step(struct neighbours *neighbours, const struct node *node,
				 size_t otherwise);

#endif
