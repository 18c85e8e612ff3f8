/* Problems as the workflow commands that GitHub Actions shows beside a file's lines. */
#ifndef CONFTSV_CLI_GITHUB_ANNOTATIONS_H
#define CONFTSV_CLI_GITHUB_ANNOTATIONS_H

#include "cli/diagnostics.h"

/* One line on stdout, whatever the texts hold. An empty file or line 0 is left out. */
void annotation_write(struct str file, uint32_t line, struct str message);

/* Makes trouble an annotation too: for diag_set_forwarding. */
extern const struct error_forwarding forward_as_annotations;

#endif
