#include "merge/three_way.h"

#include "base/file.h"
#include "base/scheduler.h"
#include "format/detect.h"
#include "format/lines.h"
#include "merge/abridge.h"
#include "merge/carry_text.h"
#include "merge/conflict_markers.h"
#include "merge/decide.h"
#include "merge/moved_lines.h"
#include "merge/render.h"
#include "row/path.h"

/* Below this size, parsing takes less time than starting a thread for it. */
enum { SMALL_FILE = 64 << 10 };

/* From this size on, it pays to leave out what nobody has changed. */
enum { LONG_FILE = 256 << 10 };

#define DOUBTFUL_ALIAS ": one side uses an anchor that the other has changed"

struct merger {
	struct three_way *merge;
	struct error *error;
	struct file_version versions[SIDE_COUNT]; /* the result is git's */
	struct error parse_errors[SIDE_COUNT];
	struct buf by_lines;
	int line_status;
	bool has_run_git;
};

static void parse_version(struct merger *merger, enum side side, struct str text)
{
	struct file_version *version = &merger->versions[side];

	version->source.wants_spans = true;
	version->format =
		detect_and_parse(&(struct format_hints){merger->merge->format}, &version->source,
				 merger->merge->inputs.name, text, &merger->parse_errors[side]);
}

static void run_line_merge(struct merger *merger)
{
	struct line_merge inputs = merger->merge->inputs;
	struct buf option = {0};

	buf_printf(&option, "--marker-size=%zu", merger->merge->marker_size);
	inputs.option = buf_cstr(&option);
	merger->line_status = line_merge(&inputs, &merger->by_lines, merger->error);
	merger->has_run_git = true;
	buf_free(&option);
}

/* Git takes the longest, and so goes first. */
static void prepare(void *context, size_t task)
{
	struct merger *merger = context;

	if (task > 0) {
		parse_version(merger, (enum side)(task - 1), merger->merge->inputs.texts[task - 1]);
		return;
	}
	if (!merger->has_run_git)
		run_line_merge(merger);
	if (merger->line_status == 0)
		parse_version(merger, RESULT, buf_str(&merger->by_lines));
}

/* Front matter is only a small part of its file, and so is left to git. */
static bool can_merge_by_meaning(struct merger *merger)
{
	struct file_version *versions = merger->versions;
	const struct format *format = versions[OURS].format;

	if (str_trim(merger->merge->inputs.texts[BASE]).len == 0) {
		source_clear(&versions[BASE].source);
		versions[BASE].source.text = STR_NONE;
		versions[BASE].format = format;
	}
	return format && !format->front && versions[BASE].format == format &&
	       versions[THEIRS].format == format;
}

static size_t count_repeated_keys(const struct file_version *version)
{
	size_t count = 0;

	for (size_t i = 0; i < version->source.items.count; i++)
		count += (version->source.items.at[i].flags & ITEM_OVERRIDDEN) != 0;
	return count;
}

/* Whether git's result parses, and has no key twice that neither side has twice. */
static bool line_merge_is_valid(const struct merger *merger)
{
	const struct file_version *versions = merger->versions;
	size_t repeated;

	if (merger->line_status != 0 || !versions[RESULT].format)
		return false;
	repeated = count_repeated_keys(&versions[RESULT]);
	return repeated == 0 || repeated <= count_repeated_keys(&versions[OURS]) ||
	       repeated <= count_repeated_keys(&versions[THEIRS]);
}

static void note_conflict(struct three_way *merge, const char *text)
{
	buf_add_cstr(&merge->conflicts, text);
	buf_add_char(&merge->conflicts, '\0');
}

static void note_entry(struct three_way *merge, const struct merge_plan *plan,
		       const struct merge_entry *entry, const char *remark)
{
	const struct merge_entry *document = entry;
	struct buf path = {0};
	struct buf text = {0};

	while (document->parent && document->parent->parent)
		document = document->parent;
	plan_add_path(&path, plan, entry);
	buf_printf(&text, "conflict at %.*s", STR_ARG(path_of(&path)));
	if (document->parent && plan->stream.count > 1)
		buf_printf(&text, " in document %u",
			   document->at[entry_is_in(document, OURS) ? OURS : THEIRS].position);
	buf_add_cstr(&text, remark);
	note_conflict(merge, buf_cstr(&text));
	buf_free(&path);
	buf_free(&text);
}

static bool make_plan(struct merger *merger, struct rendering *rendering, enum side preferred,
		      enum side edited)
{
	const struct file_version *versions = merger->versions;

	rendering->plan = (struct merge_plan){
		{&versions[edited], &versions[BASE], &versions[side_opposite(edited)]},
		merger->merge->criteria,
		preferred,
		edited == THEIRS,
		merger->merge->inputs.name,
		merger->error,
	};
	rendering->version = (struct file_version){versions[OURS].format, {.wants_spans = true}};
	return decide_plan(&rendering->plan);
}

static bool has_aliases(const struct merge_plan *plan)
{
	return plan->versions[OURS]->source.has_aliases ||
	       plan->versions[THEIRS]->source.has_aliases;
}

/* The disputed values, each of which is taken whole from one side. */
static void list_units(const struct merge_plan *plan, const struct merge_entry *parent,
		       text_range_list *units)
{
	const struct file_version *result = plan->versions[RESULT];

	for (uint32_t i = 0; i < parent->count; i++) {
		const struct merge_entry *entry = &parent->children[i];
		struct text_range range;

		if (!entry_is_in(entry, RESULT) || entry->at[RESULT].borrowed)
			continue;
		if (merges_text_of_children(plan, entry))
			list_units(plan, entry, units);
		if (!entry->is_disputed || entry->data > OUTCOME_THEIRS)
			continue;
		range = version_range(result, &entry->at[RESULT]);
		/* Disputes on one line are one unit. */
		if (units->count && units->at[units->count - 1].end > range.end)
			continue;
		range.end = line_next(result->source.text, range.end);
		VEC_PUSH(*units, range);
	}
}

static void mark_conflicts(struct merger *merger, struct str ours, struct str theirs,
			   const struct merge_plan *plan)
{
	struct conflict_texts texts = {ours, theirs, merger->versions[OURS].format,
				       .marker_size = merger->merge->marker_size};

	if (plan)
		list_units(plan, &plan->stream, &texts.units);
	conflict_markers_add(&merger->merge->result, &texts);
	free(texts.units.at);
}

static void take_buffer(struct buf *to, struct buf *from)
{
	*to = *from;
	*from = (struct buf){0};
}

/* Git's merge with each conflict settled for the side, or the side's text if that is not valid. */
static struct str settle_by_lines(const struct merger *merger, enum side side, struct buf *text)
{
	struct line_merge inputs = merger->merge->inputs;
	struct source source = {0};
	struct error error = {0};
	bool is_valid;

	inputs.option = side == OURS ? "--ours" : "--theirs";
	is_valid = line_merge(&inputs, text, &error) == 0 &&
		   format_parse(merger->versions[side].format, &source, STR_NONE, buf_str(text),
				&error);
	source_free(&source);
	error_free(&error);
	return is_valid ? buf_str(text) : inputs.texts[side];
}

/*
 * For when no text can be made from the plan, and git's result must not pass for clean. Git's own
 * markers will not do, since a choice between them need not parse.
 */
static void leave_to_user(struct merger *merger)
{
	const struct str *texts = merger->merge->inputs.texts;
	struct buf settled[THEIRS + 1] = {0};
	struct str theirs = settle_by_lines(merger, THEIRS, &settled[THEIRS]);
	struct str ours =
		merger->line_status ? settle_by_lines(merger, OURS, &settled[OURS]) : texts[OURS];

	if (str_equal(ours, theirs))
		mark_conflicts(merger, texts[OURS], texts[THEIRS], NULL);
	else
		mark_conflicts(merger, ours, theirs, NULL);
	buf_free(&settled[OURS]);
	buf_free(&settled[THEIRS]);
}

static bool mark_renderings(struct merger *merger, const struct rendering *ours,
			    const struct rendering *theirs)
{
	if (str_equal(buf_str(&ours->text), buf_str(&theirs->text)))
		return false;
	mark_conflicts(merger, buf_str(&ours->text), buf_str(&theirs->text), &ours->plan);
	return true;
}

/*
 * The sides' text, put together, may give an alias other data than either side saw there. The
 * conflict then offers the data that was seen, written out, as ours, and the alias as theirs.
 */
static bool render_their_choice(struct merger *merger, struct rendering *theirs)
{
	if (render_with_comments(theirs, METHOD_TEXT) || render_with_comments(theirs, METHOD_NODES))
		return true;
	if (!has_aliases(&theirs->plan) || render(theirs, METHOD_TEXT) || !theirs->parses)
		return render_with_comments(theirs, METHOD_NODES_ONLY);
	note_entry(merger->merge, &theirs->plan, theirs->wrong, DOUBTFUL_ALIAS);
	return true;
}

static bool line_merge_is_right(struct merger *merger, struct merge_plan *plan)
{
	struct rendering spare = {0};
	bool is_right;

	if (!line_merge_is_valid(merger))
		return false;
	if (plan->disputes.count == 0 && !plan_compare(plan, &merger->versions[RESULT]))
		return true;
	is_right = make_plan(merger, &spare, OURS, plan->is_mirrored ? THEIRS : OURS) &&
		   moved_lines_explain(&spare.plan, &merger->versions[RESULT]);
	rendering_free(&spare);
	return is_right;
}

/*
 * Brings our changes into their text instead. That keeps what only their layout can hold, such as a
 * new merge key, comments in a mapping that we have on one line, or a new table below a TOML name
 * whose last table we have removed.
 */
static bool merge_into_theirs(struct merger *merger)
{
	struct rendering mirrored = {0};
	bool ok = make_plan(merger, &mirrored, OURS, THEIRS);

	if (ok && line_merge_is_right(merger, &mirrored.plan)) {
		take_buffer(&merger->merge->result, &merger->by_lines);
	} else {
		ok = ok && mirrored.plan.disputes.count == 0 &&
		     render_with_comments(&mirrored, METHOD_TEXT) &&
		     mirrored.plan.disputes.count == 0;
		if (ok)
			take_buffer(&merger->merge->result, &mirrored.text);
	}
	rendering_free(&mirrored);
	return ok;
}

/* The first document's marker or directive, such as "---" or "%YAML 1.1". */
static struct str opening_of(const struct file_version *version)
{
	const struct source *source = &version->source;
	struct str rest = str_skip(source->text, source->docs.at[0].start);

	if (str_starts(rest, STR("%")))
		return str_trim(str_cut(&rest, '\n'));
	return str_starts(rest, STR("---")) ? STR("---") : STR_NONE;
}

/*
 * Whether the side has changed the line breaks, the indentation of the first nested entry, or how
 * the file opens. A marker that comes or goes with a whole document does not count.
 */
static bool has_reformatted(const struct merger *merger, enum side side)
{
	const struct file_version *base = &merger->versions[BASE];
	const struct file_version *version = &merger->versions[side];
	struct str old = version_indentation(base);
	struct str new = version_indentation(version);

	if (base->source.docs.count && base->source.docs.count == version->source.docs.count &&
	    !str_equal(opening_of(base), opening_of(version)))
		return true;
	return (old.len && new.len && !str_equal(old, new)) ||
	       (base->source.docs.count &&
		!str_equal(line_break(version->source.text, 0), line_break(base->source.text, 0)));
}

static bool has_their_layout(const struct merger *merger)
{
	return has_reformatted(merger, THEIRS) && !has_reformatted(merger, OURS);
}

/* Makes both choices by editing their text. In such a plan, it is they who are called ours. */
static bool mark_in_their_layout(struct merger *merger)
{
	struct rendering ours = {0};
	struct rendering theirs = {0};
	bool ok = make_plan(merger, &ours, THEIRS, THEIRS) &&
		  render_with_comments(&ours, METHOD_TEXT) &&
		  make_plan(merger, &theirs, OURS, THEIRS) &&
		  render_with_comments(&theirs, METHOD_TEXT) &&
		  mark_renderings(merger, &ours, &theirs);

	rendering_free(&ours);
	rendering_free(&theirs);
	return ok;
}

/*
 * An alias whose anchor has been renamed or removed can only be written out in our text. Their
 * choice is then their text, with its anchors and aliases, and with our data.
 */
static bool mark_their_anchors(struct merger *merger, const struct rendering *ours)
{
	struct rendering theirs = {0};
	bool ok = make_plan(merger, &theirs, OURS, THEIRS) &&
		  render_with_comments(&theirs, METHOD_NODES_ONLY) &&
		  mark_renderings(merger, ours, &theirs);

	rendering_free(&theirs);
	return ok;
}

static bool mark_choices(struct merger *merger, struct rendering *ours, struct rendering *theirs)
{
	const struct merge_entry *orphan = ours->plan.orphan;

	if (orphan && ours->plan.disputes.count == 0)
		note_entry(merger->merge, &ours->plan, orphan, DOUBTFUL_ALIAS);
	return (orphan && mark_their_anchors(merger, ours)) ||
	       (has_their_layout(merger) && mark_in_their_layout(merger)) ||
	       (render_their_choice(merger, theirs) && mark_renderings(merger, ours, theirs));
}

static bool mark_disputes(struct merger *merger, struct rendering *ours, bool is_rendered)
{
	struct rendering theirs = {0};
	bool ok = make_plan(merger, &theirs, THEIRS, OURS);

	for (size_t i = 0; i < ours->plan.disputes.count; i++)
		note_entry(merger->merge, &ours->plan, ours->plan.disputes.at[i], "");
	if (ok && !(is_rendered && mark_choices(merger, ours, &theirs)))
		leave_to_user(merger);
	if (merger->merge->conflicts.len == 0)
		note_conflict(merger->merge, "conflict at .: the changes could not be combined");
	rendering_free(&theirs);
	return ok;
}

static bool merge_by_meaning(struct merger *merger, struct rendering *ours)
{
	struct merge_plan *plan = &ours->plan;
	bool is_rendered;
	bool is_doubtful;

	if (!make_plan(merger, ours, OURS, OURS))
		return false;
	if (line_merge_is_right(merger, plan)) {
		take_buffer(&merger->merge->result, &merger->by_lines);
		return true;
	}
	is_rendered = render_with_comments(ours, METHOD_TEXT);
	if ((plan->disputes.count ? plan->versions[OURS]->format->scatters
				  : !is_rendered || has_their_layout(merger)) &&
	    merge_into_theirs(merger))
		return true;
	is_rendered = is_rendered || render_with_comments(ours, METHOD_NODES);
	/* The last method succeeds with a doubtful alias only by writing it out. */
	is_doubtful = !is_rendered && has_aliases(plan);
	is_rendered = is_rendered || render_with_comments(ours, METHOD_NODES_ONLY);
	if (plan->disputes.count || is_doubtful || !is_rendered)
		return mark_disputes(merger, ours, is_rendered);
	take_buffer(&merger->merge->result, &ours->text);
	return true;
}

/* Even here, two sides that parse must not make a clean result that does not. */
static void merge_by_lines(struct merger *merger)
{
	const struct file_version *versions = merger->versions;
	bool sides_parse = versions[OURS].format && versions[THEIRS].format;
	struct buf text = {0};

	if (merger->line_status == 0 && sides_parse && !line_merge_is_valid(merger)) {
		note_conflict(merger->merge, "conflict at .: the merged lines would not be valid");
		leave_to_user(merger);
		return;
	}
	take_buffer(&merger->merge->result, &merger->by_lines);
	if (merger->line_status == 0)
		return;
	buf_add_cstr(&text, "conflict in the merge by lines");
	for (enum side side = OURS; side <= THEIRS; side++) {
		static const char *const names[] = {"ours", "the base", "theirs"};
		const struct error *error = &merger->parse_errors[side];

		if (versions[side].format)
			continue;
		buf_printf(&text, ", as %s does not parse: ", names[side]);
		if (error->line)
			buf_printf(&text, "line %u: ", error->line);
		buf_add(&text, buf_str(&error->message));
		break;
	}
	note_conflict(merger->merge, buf_cstr(&text));
	buf_free(&text);
}

/* A second run would put conflicts inside the first one's, or call the file clean. */
static bool check_resolved(const struct merger *merger)
{
	const struct three_way *merge = merger->merge;
	struct str text = merge->inputs.texts[OURS];
	struct buf marker = {0};
	bool is_resolved = true;

	if (merger->versions[OURS].format || !merger->versions[THEIRS].format)
		return true;
	buf_add_repeated(&marker, '<', merge->marker_size);
	buf_add(&marker, STR(" ours"));
	for (size_t at = 0; is_resolved && at < text.len; at = line_next(text, at))
		if (str_starts(str_skip(text, at), buf_str(&marker)))
			is_resolved =
				FAIL(merger->error, merge->inputs.name, file_line_at(text, at),
				     "ours still has the conflict of an earlier merge; resolve it "
				     "first");
	buf_free(&marker);
	return is_resolved;
}

static bool merge_changed_sides(struct merger *merger)
{
	bool is_small = merger->merge->inputs.texts[OURS].len < SMALL_FILE;
	struct rendering ours = {0};
	bool ok = true;

	scheduler_for_each(SIDE_COUNT, is_small ? 2 : SIDE_COUNT, prepare, merger);
	if (merger->line_status < 0 || !check_resolved(merger))
		return false;
	if (can_merge_by_meaning(merger))
		ok = merge_by_meaning(merger, &ours);
	else
		merge_by_lines(merger);
	rendering_free(&ours);
	return ok;
}

static void free_merger(struct merger *merger)
{
	for (int side = 0; side < SIDE_COUNT; side++) {
		source_free(&merger->versions[side].source);
		error_free(&merger->parse_errors[side]);
	}
	buf_free(&merger->by_lines);
}

/* A merge of the changed parts of a long file. */
struct short_merger {
	struct merger *whole;
	struct abridgement abridgement;
	struct buf result; /* of the whole file */
	bool is_clean;
};

/* Merges the short texts, with or without git's shortened result. False unless that is clean. */
static bool merge_short_texts(struct short_merger *shortened, bool with_git, struct buf *result)
{
	const struct abridgement *abridgement = &shortened->abridgement;
	struct three_way merge = *shortened->whole->merge;
	struct error error = {0};
	struct merger merger = {&merge, &error, .line_status = !with_git, .has_run_git = true};
	bool ok;

	for (enum side side = OURS; side <= THEIRS; side++)
		merge.inputs.texts[side] = buf_str(&abridgement->texts[side]);
	buf_add(&merger.by_lines, with_git ? buf_str(&abridgement->texts[RESULT]) : STR_NONE);
	ok = merge_changed_sides(&merger) && merge.conflicts.len == 0;
	for (enum side side = OURS; ok && side < (with_git ? SIDE_COUNT : RESULT); side++)
		ok = merger.versions[side].format == abridgement->format &&
		     abridge_holds(abridgement, side, &merger.versions[side].source);
	take_buffer(result, &merge.result);
	three_way_free(&merge);
	free_merger(&merger);
	error_free(&error);
	return ok;
}

static void prepare_short(void *context, size_t task)
{
	struct short_merger *shortened = context;
	const struct three_way *merge = shortened->whole->merge;
	const struct format *format = format_of_name(merge->inputs.name);
	struct buf text = {0};

	if (task == 0)
		run_line_merge(shortened->whole);
	else
		shortened->is_clean = abridge_sides(&shortened->abridgement, merge->inputs.texts,
						    format ? format : merge->format) &&
				      merge_short_texts(shortened, false, &text) &&
				      abridge_restore(&shortened->abridgement, buf_str(&text),
						      &shortened->result);
	buf_free(&text);
}

/* Our own result is made and confirmed while git runs, and git's usually turns out the same. */
static bool merge_abridged(struct merger *merger)
{
	struct short_merger shortened = {merger};
	struct buf text = {0};
	bool ok;

	if (merger->merge->inputs.texts[BASE].len < LONG_FILE)
		return false;
	scheduler_for_each(2, 2, prepare_short, &shortened);
	ok = shortened.is_clean && merger->line_status >= 0;
	if (ok && merger->line_status == 0 &&
	    !str_equal(buf_str(&merger->by_lines), buf_str(&shortened.result)))
		ok = abridge_result(&shortened.abridgement, buf_str(&merger->by_lines)) &&
		     merge_short_texts(&shortened, true, &text) &&
		     abridge_restore(&shortened.abridgement, buf_str(&text), &shortened.result);
	if (ok)
		take_buffer(&merger->merge->result, &shortened.result);
	abridgement_free(&shortened.abridgement);
	buf_free(&shortened.result);
	buf_free(&text);
	return ok;
}

bool three_way_merge(struct three_way *merge, struct error *error)
{
	const struct str *texts = merge->inputs.texts;
	struct merger merger = {merge, error};
	bool ok = true;

	if (str_equal(texts[THEIRS], texts[BASE]) || str_equal(texts[THEIRS], texts[OURS]))
		buf_add(&merge->result, texts[OURS]);
	else if (str_equal(texts[OURS], texts[BASE]))
		buf_add(&merge->result, texts[THEIRS]);
	else
		ok = merge_abridged(&merger) || merge_changed_sides(&merger);
	free_merger(&merger);
	return ok;
}

void three_way_free(struct three_way *merge)
{
	buf_free(&merge->result);
	buf_free(&merge->conflicts);
}
