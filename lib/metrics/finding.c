#include "metrics/finding.h"

const char *const lint_rule_names[LINT_RULE_COUNT + 1] = {
	[LINT_SYNTAX] = "syntax",     [LINT_AGGREGATE] = "aggregate",
	[LINT_SIBLINGS] = "siblings", [LINT_ZERO] = "zero",
	[LINT_FUNCTION] = "function", [LINT_INDEX] = "index",
	[LINT_COLUMNS] = "columns",   [LINT_LEVEL] = "level",
	[LINT_PEAK] = "peak",         [LINT_UNIT] = "unit",
	[LINT_TABLE] = "table",       [LINT_VARIABLE] = "variable",
	[LINT_COUNTER] = "counter",   [LINT_SET] = "set",
	[LINT_TEMPLATE] = "template", [LINT_GUARD] = "guard",
	[LINT_CONSTANT] = "constant", [LINT_SAME] = "same",
	[LINT_BUDGET] = "budget",     [LINT_BASELINE] = "baseline",
};

struct buf *findings_begin(struct findings *findings)
{
	buf_set(&findings->text, findings->subject);
	if (findings->subject.len)
		buf_add(&findings->text, STR(": "));
	return &findings->text;
}

void findings_end(struct findings *findings, enum lint_rule rule, uint32_t line)
{
	findings->handle(findings->context,
			 &(struct finding){rule, findings->file, line, buf_str(&findings->text),
					   findings->owner});
}

void findings_add(struct findings *findings, enum lint_rule rule, uint32_t line, const char *format,
		  ...)
{
	va_list args;

	va_start(args, format);
	buf_vprintf(findings_begin(findings), format, args);
	va_end(args);
	findings_end(findings, rule, line);
}

void findings_free(struct findings *findings)
{
	buf_free(&findings->text);
}

void finding_list_add(void *context, const struct finding *finding)
{
	struct finding_list *list = context;
	struct finding copy = *finding;
	struct str *const texts[] = {&copy.file, &copy.text, &copy.owner.architecture,
				     &copy.owner.table, &copy.owner.metric};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		*texts[i] = texts[i]->len ? arena_copy(&list->arena, *texts[i]) : STR_NONE;
	VEC_PUSH(list->all, copy);
}

void finding_list_free(struct finding_list *list)
{
	free(list->all.at);
	arena_free(&list->arena);
}
