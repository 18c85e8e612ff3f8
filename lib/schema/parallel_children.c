#include "schema/parallel_children.h"

#include "base/scheduler.h"

struct shared_children {
	struct evaluation *eval;
	child_applier *apply;
	const struct node *next;
	_Atomic bool failed, is_assumed, has_error;
};

struct children_task {
	struct task task;
	const struct node *first, *end;
};

static bool take_children(void *context, void *unused, void *task)
{
	struct shared_children *shared = context;
	struct children_task *children = task;

	(void)unused;
	children->first = shared->next;
	for (size_t i = 0; shared->next && i < CHILDREN_PER_TASK; i++)
		shared->next = node_next(shared->next);
	children->end = shared->next;
	children->task.is_last = !shared->next;
	return children->first && !shared->failed;
}

static void free_arena(void *unused, void *arena)
{
	(void)unused;
	arena_free(arena);
}

static void apply_to_share(void *context, void *arena, void *task)
{
	struct shared_children *shared = context;
	const struct children_task *children = task;
	struct evaluation eval = *shared->eval;
	struct error error = {0};

	eval.run = &(struct schema_run){eval.run->registry, arena, &error, .depth = eval.run->depth,
					.outlined = eval.run->outlined};
	for (const struct node *child = children->first;
	     child != children->end && evaluation_goes_on(&eval); child = node_next(child))
		shared->apply(&eval, child);
	if (eval.result.failed || error_is_set(&error))
		shared->failed = true;
	if (eval.result.is_assumed)
		shared->is_assumed = true;
	if (error_is_set(&error))
		shared->has_error = true;
	error_free(&error);
	arena_reset(arena);
}

void parallel_children_apply(struct evaluation *eval, const struct node *first, child_applier *each)
{
	struct shared_children shared = {eval, each, first};

	scheduler_run(&(struct schedule){
		.context = &shared,
		.threads = eval->run->threads,
		.task_size = sizeof(struct children_task),
		.state_size = sizeof(struct arena),
		.take = take_children,
		.work = apply_to_share,
		.free_state = free_arena,
	});
	eval->result.failed |= shared.failed;
	eval->result.is_assumed |= shared.is_assumed;
	eval->run->steps += node_count(eval->node);
	if (shared.has_error)
		error_format(eval->run->error, STR_NONE, 0, "a part has no verdict");
}
