#include "schema/registry.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void registry_lock(void)
{
	pthread_mutex_lock(&lock);
}

void registry_unlock(void)
{
	pthread_mutex_unlock(&lock);
}

struct named_thing {
	struct str name;
	void *thing;
};

void registry_name(struct registry *registry, struct table *table, struct str name, void *thing)
{
	struct named_thing *entry = table_intern(table, &registry->arena, name, sizeof(*entry));

	if (!entry->thing)
		entry->thing = thing;
}

void *registry_named(const struct table *table, struct str name)
{
	const struct named_thing *entry = table_find(table, name);

	return entry ? entry->thing : NULL;
}

struct schema *registry_schema_of(const struct registry *registry, const struct node *source)
{
	return registry_named(&registry->schemas, STR_OF_BYTES(source));
}

void registry_forget_schema(struct registry *registry, const struct node *source)
{
	struct named_thing *entry = table_find(&registry->schemas, STR_OF_BYTES(source));

	entry->thing = NULL;
}

bool registry_compile_pattern(struct registry *registry, struct text_pattern *pattern,
			      const struct regex_dialect *dialect, struct str file,
			      struct error *error)
{
	struct regex *regex;

	registry_lock();
	regex = pattern->regex;
	if (!regex) {
		regex = dialect ? regex_compile_in(dialect, pattern->text, file, pattern->line,
						   error)
				: regex_compile(pattern->text, file, pattern->line, error);
		if (regex)
			VEC_PUSH(registry->regexes, regex);
		pattern->regex = regex;
	}
	registry_unlock();
	return regex != NULL;
}

void registry_free(struct registry *registry)
{
	for (size_t i = 0; i < registry->regexes.count; i++)
		regex_free(registry->regexes.at[i]);
	free(registry->regexes.at);
	free(registry->files.at);
	arena_free(&registry->arena);
}
