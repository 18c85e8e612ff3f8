/* confcheck --auto: every file against the schema that is found for it. */
#ifndef CONFTSV_CMD_CONFCHECK_AUTO_H
#define CONFTSV_CMD_CONFCHECK_AUTO_H

#include "cmd/confcheck_options.h"
#include "cmd/confcheck_report.h"
#include "schema/registry.h"

/* `settings` is as for discovery_new. Reports its own trouble and findings. */
void confcheck_auto_run(const struct confcheck_options *options, const struct registry *settings,
			struct confcheck_report *report, arg_list operands);

#endif
