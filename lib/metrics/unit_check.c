#include "metrics/unit_check.h"

#include <math.h>

#include "metrics/equation.h"
#include "metrics/equation_samples.h"
#include "metrics/panel.h"

/* The letters, digits and underscores that the text starts with. */
static size_t word_length(struct str text, bool takes_utf8)
{
	size_t end = 0;

	while (char_is_alnum(str_at(text, end)) || str_at(text, end) == '_' ||
	       (takes_utf8 && str_at(text, end) & 0x80))
		end++;
	return end;
}

/* The profiler leaves any other form as it is, for the user to see. */
static bool is_replaced(struct str unit)
{
	struct str words;

	return panel_unit_is_normalized(unit, &words) &&
	       word_length(str_skip(str_trim(unit), 1), true) == words.len;
}

void unit_check_form(const struct known_names *known_names, const struct node *unit,
		     struct findings *findings)
{
	struct str text = node_value(unit);
	bool uses_norm_unit = false;

	for (size_t at = 0; at < text.len; at++) {
		struct str variable;

		if (text.ptr[at] != '$')
			continue;
		variable =
			(struct str){text.ptr + at, 1 + word_length(str_skip(text, at + 1), false)};
		uses_norm_unit |= str_is(variable, "$normUnit");
		if (variable.len > 1)
			known_names_check_variable(known_names, variable, findings, unit->line);
	}
	if (uses_norm_unit && !is_replaced(text))
		findings_add(findings, LINT_UNIT, unit->line,
			     "'%.*s' must have the form (Word + $normUnit), with one word or none",
			     STR_ARG(text));
}

struct name_filter {
	const struct known_names *known_names;
	enum name_kind kind;
};

static bool uses_any(const struct name_filter *filter, const struct expr *expr)
{
	if (expr->kind == EXPR_NAME)
		return known_names_has(filter->known_names, filter->kind, expr->text);
	for (const struct expr *operand = expr->first; operand; operand = operand->next)
		if (uses_any(filter, operand))
			return true;
	return false;
}

static double double_chosen(void *context, const struct expr *name, double usual)
{
	return uses_any(context, name) ? 2 * usual : usual;
}

/* Whether doubling the names of that kind halves the value, however the division is written. */
static bool is_divided_by(struct name_filter filter, const struct expr *value)
{
	struct samples usual;
	struct samples doubled;
	double ratio;

	if (!uses_any(&filter, value))
		return false;
	usual = samples_of(value);
	doubled = samples_adjusted(value, double_chosen, &filter);
	return samples_differ(&usual, &doubled, &ratio) && fabs(ratio - 2) < 1e-6;
}

/* What a value is proportional to. */
struct factors {
	struct str request_counter;
	bool may_have_size;
};

/* Powers of ten convert between units. Any other number may be a size, or hold one. */
static bool may_be_size(double number)
{
	return number != 0 && fabs(log10(number) - round(log10(number))) > 1e-9;
}

static void find_factors(const struct known_names *known_names, const struct expr *expr,
			 bool is_divisor, struct factors *factors)
{
	struct str name = equation_name(expr);

	if (expr->kind == EXPR_NUMBER)
		factors->may_have_size |= may_be_size(equation_number(expr));
	if (name.len && !is_divisor) {
		if (!known_names_is_counter(known_names, name) ||
		    !known_names_has(known_names, NAMES_REQUEST_COUNTERS, name) ||
		    known_names_has(known_names, NAMES_BYTE_COUNTERS, name))
			factors->may_have_size = true;
		else if (factors->request_counter.len == 0)
			factors->request_counter = name;
	}
	for (const struct expr *operand = expr->first; operand; operand = operand->next)
		if (operand->op != OP_IF && (operand == expr->first || expr->kind != EXPR_CALL))
			find_factors(known_names, operand,
				     is_divisor ^ equation_is_divisor(operand), factors);
}

void unit_check_value(const struct known_names *known_names, const struct node *unit,
		      const struct expr *value, struct findings *findings)
{
	struct str text = str_trim(node_value(unit));
	struct factors factors = {0};
	struct str words;

	if (is_divided_by((struct name_filter){known_names, NAMES_TIMESTAMPS}, value) &&
	    !known_names_has(known_names, NAMES_RATE_UNITS, text) &&
	    !is_divided_by((struct name_filter){known_names, NAMES_CLOCKS_AND_BANDWIDTHS}, value)) {
		findings_add(findings, LINT_UNIT, unit->line,
			     "the value is divided by the duration, but '%.*s' is no rate",
			     STR_ARG(text));
		return;
	}
	if (!known_names_has(known_names, NAMES_BYTE_UNITS,
			     panel_unit_is_normalized(text, &words) ? words : text))
		return;
	find_factors(known_names, value, false, &factors);
	if (factors.request_counter.len == 0 || factors.may_have_size)
		return;
	findings_add(findings, LINT_UNIT, unit->line,
		     "'%.*s' counts bytes, but the requests in %.*s are not multiplied by a size",
		     STR_ARG(text), STR_ARG(factors.request_counter));
}
