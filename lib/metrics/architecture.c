#include "metrics/architecture.h"

#include <dirent.h>
#include <sys/stat.h>

#include "base/filename.h"
#include "metrics/panel.h"

static struct architecture *find_architecture(struct architectures *all, struct str file)
{
	struct architecture *architecture = table_intern(
		&all->by_directory, &all->arena, filename_directory(file), sizeof(*architecture));

	if (!architecture->arena) {
		architecture->arena = &all->arena;
		architecture->name = panel_architecture(architecture->directory);
		architecture->keeps_metrics = all->keeps_metrics;
		VEC_PUSH(all->list, architecture);
	}
	return architecture;
}

struct architecture *architectures_enter(struct architectures *all, const struct tree *tree)
{
	struct architecture *architecture;

	filename_absolute(&all->name, all->directory, tree->file);
	architecture = find_architecture(all, buf_str(&all->name));
	table_add_key(&all->files, &all->arena, buf_str(&all->name));
	buf_printf(&all->name, "/%u/%u", tree->doc, tree->new_doc);
	if (!table_add_key(&all->documents, &all->arena, buf_str(&all->name)))
		return NULL;
	architecture->file = arena_copy(&all->arena, tree->file);
	return architecture;
}

struct architecture *architectures_find(const struct architectures *all, struct str name)
{
	for (size_t i = 0; i < all->list.count; i++)
		if (all->list.at[i]->has_panels && str_equal(all->list.at[i]->name, name))
			return all->list.at[i];
	return NULL;
}

static bool may_hold_metrics(struct str name)
{
	return name.ptr[0] != '.' && !panel_is_template(name) &&
	       (str_ends(name, STR(".yaml")) || str_ends(name, STR(".yml")));
}

static bool has_all_files(const struct architectures *all, const struct architecture *architecture)
{
	struct buf name = {0};
	bool is_whole = true;
	DIR *directory;

	buf_set(&name, architecture->directory);
	directory = opendir(buf_cstr(&name));
	for (struct dirent *entry; directory && is_whole && (entry = readdir(directory));) {
		name.len = architecture->directory.len;
		buf_add_cstr(&name, entry->d_name);
		is_whole = !may_hold_metrics(str_from(entry->d_name)) ||
			   table_find(&all->files, buf_str(&name));
	}
	buf_free(&name);
	return directory && closedir(directory) == 0 && is_whole;
}

void architectures_find_whole(struct architectures *all)
{
	for (size_t i = 0; i < all->list.count; i++)
		all->list.at[i]->is_whole = has_all_files(all, all->list.at[i]);
}

bool architectures_have_neighbor(const struct architectures *all, struct str name)
{
	struct buf path = {0};
	struct stat status;
	bool exists = false;

	for (size_t i = 0; i < all->list.count && !exists; i++) {
		buf_set(&path, all->list.at[i]->directory);
		buf_printf(&path, "../%.*s", STR_ARG(name));
		exists = stat(buf_cstr(&path), &status) == 0;
	}
	buf_free(&path);
	return exists;
}

void architectures_free(struct architectures *all)
{
	free(all->list.at);
	arena_free(&all->arena);
	buf_free(&all->name);
}

static struct str key_of(const uint32_t *id)
{
	return (struct str){(const char *)id, sizeof(*id)};
}

const struct id_owner *architecture_panel(const struct architecture *architecture, uint32_t id)
{
	return table_find(&architecture->panels, key_of(&id));
}

const struct id_owner *architecture_table(const struct architecture *architecture, uint32_t id)
{
	return table_find(&architecture->tables, key_of(&id));
}

static struct id_owner *add_owner(struct architecture *architecture, struct table *owners,
				  uint32_t id, const struct node *node)
{
	struct id_owner *owner =
		table_intern(owners, architecture->arena, key_of(&id), sizeof(*owner));

	owner->file = architecture->file;
	owner->line = node_get(node, "id")->line;
	return owner;
}

const struct id_owner *architecture_add_panel(struct architecture *architecture, uint32_t id,
					      const struct node *panel)
{
	const struct id_owner *earlier = architecture_panel(architecture, id);

	if (!earlier)
		add_owner(architecture, &architecture->panels, id, panel);
	return earlier;
}

static void add_metric(struct architecture *architecture, struct id_owner *owner, uint32_t id,
		       const struct node *metric)
{
	struct arena *arena = architecture->arena;
	struct metric_place *place = &owner->metrics[owner->metric_count];
	struct metric_place *first;

	*place = (struct metric_place){arena_copy(arena, node_key_text(arena, metric)), NULL, id,
				       (uint32_t)owner->metric_count++, false};
	if (architecture->keeps_metrics) {
		struct node *copy = node_new(arena, STR_NONE, metric->line);

		node_copy_into(arena, copy, metric);
		place->metric = copy;
	}
	table_add(&owner->metrics_by_name, arena, place);
	first = table_add(&architecture->metrics, arena, place);
	if (first)
		first->is_repeated = true;
}

const struct id_owner *architecture_add_table(struct architecture *architecture, uint32_t id,
					      const struct node *table)
{
	const struct id_owner *earlier = architecture_table(architecture, id);
	const struct node *metrics = panel_mapping(table, "metric");
	struct id_owner *owner;

	if (earlier)
		return earlier;
	owner = add_owner(architecture, &architecture->tables, id, table);
	*(architecture->last_table ? &architecture->last_table->next : &architecture->first_table) =
		owner;
	architecture->last_table = owner;
	owner->metrics =
		arena_alloc(architecture->arena, node_count(metrics) * sizeof(*owner->metrics));
	FOR_CHILDREN (metric, metrics)
		if (panel_is_metric(metric))
			add_metric(architecture, owner, id, metric);
	return NULL;
}

static uint64_t hash_owner(struct finding_owner owner)
{
	return hash_text(hash_text(0, owner.table), owner.metric);
}

void architecture_leave_out(struct architecture *architecture, struct finding_owner owner)
{
	uint64_t hash = hash_owner(owner);

	table_add_key(&architecture->left_out, architecture->arena, STR_OF_BYTES(hash));
}

bool architecture_has_left_out(const struct architecture *architecture, struct finding_owner owner)
{
	uint64_t hash = hash_owner(owner);

	return table_find(&architecture->left_out, STR_OF_BYTES(hash)) != NULL;
}
