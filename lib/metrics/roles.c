#include "metrics/roles.h"

#define DOCUTILS_ROLES \
	"ab abbreviation ac acronym code emphasis literal math pep pep-reference raw rfc " \
	"rfc-reference strong sub subscript sup superscript t title title-reference"
#define SPHINX_ROLES \
	"abbr any command cve cwe dfn download eq file guilabel index kbd mailheader makevar " \
	"manpage menuselection mimetype newsgroup program regexp samp"
#define STANDARD_ROLES "confval doc envvar keyword numref option ref term token"
#define PYTHON_ROLES "attr class const data deco exc func meth mod obj type"

static const struct {
	const char *domain;
	const char *roles;
} known[] = {
	{"", DOCUTILS_ROLES " " SPHINX_ROLES " " STANDARD_ROLES " " PYTHON_ROLES},
	{"std:", STANDARD_ROLES},
	{"py:", PYTHON_ROLES},
	{"c:", "data enum enumerator expr func macro member struct texpr type union var"},
	{"cpp:", "any class concept enum enumerator expr func member struct texpr type union var"},
	{"js:", "attr class data func meth mod"},
	{"rst:", "dir role"},
	{"math:", "numref"},
};

static bool is_among(struct str name, const char *words)
{
	for (struct str rest = str_from(words); rest.len;)
		if (str_equal_folded(str_cut(&rest, ' '), name))
			return true;
	return false;
}

bool role_is_known(struct str name, arg_list more)
{
	for (size_t i = 0; i < more.count; i++)
		if (str_equal_folded(name, str_from(more.at[i])))
			return true;
	/* Intersphinx puts "external:" or "external+project:" before another role. */
	if (str_starts(name, STR("external:")) || str_starts(name, STR("external+")))
		str_cut(&name, ':');
	for (size_t i = 0; i < COUNT_OF(known); i++) {
		struct str domain = str_from(known[i].domain);

		if (name.len > domain.len &&
		    str_equal_folded((struct str){name.ptr, domain.len}, domain) &&
		    is_among(str_skip(name, domain.len), known[i].roles))
			return true;
	}
	return false;
}
