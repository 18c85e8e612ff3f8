#include "schema/string_formats.h"

#include "format/format.h"
#include "regex/ecma_dialect.h"
#include "schema/uri.h"

/* RFC 3339, section 5.6 and appendix A. */
#define DAY "\\d{4}-\\d\\d-\\d\\d"
#define HOUR_AND_MINUTE "([01]\\d|2[0-3]):[0-5]\\d"
#define TIME HOUR_AND_MINUTE ":([0-5]\\d|60)(\\.\\d+)?([Zz]|[+-]" HOUR_AND_MINUTE ")"
#define DURATION_TIME "T(\\d+H(\\d+M(\\d+S)?)?|\\d+M(\\d+S)?|\\d+S)"
#define DURATION_DATE "(\\d+Y(\\d+M(\\d+D)?)?|\\d+M(\\d+D)?|\\d+D)"
#define DURATION "P(" DURATION_DATE "(" DURATION_TIME ")?|" DURATION_TIME "|\\d+W)"
#define GO_DURATION "[+-]?(0|(\\d+(\\.\\d+)?(ns|us|\u00b5s|ms|s|m|h|d|w))+)"

/* RFC 1123, section 2.1, and RFC 5321, section 4.1.2. */
#define LABEL "[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
#define DOMAIN_NAME LABEL "(\\." LABEL ")*"
#define ATOM "[\\w!#$%&'*+/=?^`{|}~-]+"
#define LOCAL_PART "(" ATOM "(\\." ATOM ")*|\"([ !#-\\[\\]-~]|\\\\[ -~])*\")"

#define HEX "[0-9A-Fa-f]"

/* RFC 6901. */
#define POINTER "(/[^~]*(~[01][^~]*)*)?"

/* RFC 6570, section 2. */
#define VARIABLE_PART "(\\w|%" HEX "{2})+"
#define VARIABLE VARIABLE_PART "(\\." VARIABLE_PART ")*(:[1-9]\\d{0,3}|\\*)?"
#define EXPRESSION "\\{[+#./;?&=,!@|]?" VARIABLE "(," VARIABLE ")*\\}"
#define TEMPLATE "([^\\x00-\\x20\"%<>\\\\^`{|}\\x7f-\\x9f]|%" HEX "{2}|" EXPRESSION ")*"

enum { DAY_LENGTH = sizeof("2030-01-31") - 1, MINUTES_A_DAY = 24 * 60 };

static int two_digits(struct str text, size_t at)
{
	return (str_at(text, at) - '0') * 10 + (str_at(text, at + 1) - '0');
}

static int minutes_of(struct str text, size_t hour)
{
	return two_digits(text, hour) * 60 + two_digits(text, hour + strlen("23:"));
}

/* Only the last minute of a day in UTC can have a leap second. */
static bool has_possible_second(struct str time)
{
	size_t offset = time.len > strlen("+01:00") ? time.len - strlen("+01:00") : 0;
	char sign = str_at(time, offset);
	int minutes = minutes_of(time, 0) + MINUTES_A_DAY;

	if (char_in(sign, "+-"))
		minutes += (sign == '+' ? -1 : 1) * minutes_of(time, offset + 1);
	return two_digits(time, strlen("23:59:")) < 60 || (minutes + 1) % MINUTES_A_DAY == 0;
}

static bool is_date(const struct node *string)
{
	return format_is_date((struct str){node_value(string).ptr, DAY_LENGTH});
}

static bool is_time(const struct node *string)
{
	return has_possible_second(node_value(string));
}

/* A space stands for the T only in a date of TOML's own. */
static bool is_date_time(const struct node *string)
{
	struct str text = node_value(string);

	return text.len > DAY_LENGTH &&
	       (text.ptr[DAY_LENGTH] != ' ' || string->type == TYPE_DATE) && is_date(string) &&
	       has_possible_second(str_skip(text, DAY_LENGTH + 1));
}

static bool is_email(const struct node *string)
{
	struct str text = node_value(string);
	size_t start = text.len;

	if (!str_ends(text, STR("]")))
		return true;
	while (text.ptr[start - 1] != '[')
		start--;
	text = str_slice(text, start, text.len - 1);
	return uri_is_ipv4(text) ||
	       (str_equal_folded(str_cut(&text, ':'), STR("IPv6")) && uri_is_ipv6(text));
}

static bool is_ipv4(const struct node *string)
{
	return uri_is_ipv4(node_value(string));
}

static bool is_ipv6(const struct node *string)
{
	return uri_is_ipv6(node_value(string));
}

static bool is_uri_reference(const struct node *string)
{
	return uri_is_reference(node_value(string), false);
}

static bool is_iri_reference(const struct node *string)
{
	return uri_is_reference(node_value(string), true);
}

static bool is_uri(const struct node *string)
{
	return uri_has_scheme(node_value(string)) && is_uri_reference(string);
}

static bool is_iri(const struct node *string)
{
	return uri_has_scheme(node_value(string)) && is_iri_reference(string);
}

static bool is_regex(const struct node *string)
{
	return regex_is_well_formed(&ecma_dialect, node_value(string));
}

static const struct string_format formats[] = {
	{"date", "a date such as 2030-01-31", "^" DAY "$", is_date},
	{"time", "a time with an offset, such as 23:59:00Z", "^" TIME "$", is_time},
	{"date-time", "a date and time such as 2030-01-31T23:59:00Z", "^" DAY "[Tt ]" TIME "$",
	 is_date_time},
	{"duration", "a duration such as P1DT12H", "^" DURATION "$", .since = DRAFT_2019},
	/* The earlier drafts leave this name free, and schemas use it for Go's form too. */
	{"duration", "a duration such as P1DT12H or 1m30s", "^(" DURATION "|" GO_DURATION ")$"},
	{"email", "an email address", "^" LOCAL_PART "@(" DOMAIN_NAME "|\\[[\\w:.]+\\])$",
	 is_email},
	{"hostname", "a host name", "^(?=.{1,253}$)" DOMAIN_NAME "$"},
	{"ipv4", "an IPv4 address", .test = is_ipv4},
	{"ipv6", "an IPv6 address", .test = is_ipv6},
	{"uri", "a URI such as https://example.org/a%20b", .test = is_uri},
	{"uri-reference", "a URI reference such as ../a%20b", .test = is_uri_reference},
	{"iri", "an IRI such as https://example.org/a%20b", .test = is_iri},
	{"iri-reference", "an IRI reference such as ../a%20b", .test = is_iri_reference},
	{"uri-template", "a URI template such as /users/{name}", "^" TEMPLATE "$"},
	{"uuid", "a UUID", "^" HEX "{8}(-" HEX "{4}){3}-" HEX "{12}$"},
	{"regex", "a regular expression of ECMA-262", .test = is_regex},
	{"json-pointer", "a JSON pointer such as /a/0", "^" POINTER "$"},
	{"relative-json-pointer", "a relative JSON pointer such as 1/a",
	 "^(0|[1-9]\\d*)([+-][1-9]\\d*)?(#|" POINTER ")$"},
};

const struct string_format *string_format_named(struct str name, enum schema_draft draft)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (str_is(name, formats[i].name) && formats[i].since <= draft)
			return &formats[i];
	return NULL;
}
